using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace Surefoot.Tests;

internal static class MistakeTests
{
    public static void BadSettingsGiveTheLibrarysMessage()
    {
        Refused(ErrorKind.Invalid, "radius", () => _ = new Character(new Config { Radius = -1 }, default));
        Refused(ErrorKind.Invalid, "position", () => _ = new Character2(new Config(), (float.NaN, 0)));
        Refused(ErrorKind.Invalid, "sides", () => Mesh.Sphere(1, -1));
        Refused(ErrorKind.Invalid, "zone", () => Sight.FromZones());
        Refused(ErrorKind.Invalid, "", () => Rail.Smooth([], Ends.Open));
        Refused(ErrorKind.Invalid, "", () => new Sectors(-1).Pick(0));
    }

    public static void BadMeshesAreRefused()
    {
        Refused(ErrorKind.Invalid, "triangle", () => Mesh.FromTriangles<Vec3>(new Vec3[3], new[] { 0, 1, 3 }));
        Refused(ErrorKind.Invalid, "triangle", () => Mesh.FromTriangles<Vec3>(new Vec3[3], new[] { 0, 1, -1 }));
        Refused(ErrorKind.Invalid, "", () => Mesh.FromTriangles<Vec3>(new Vec3[3], new[] { 0, 1 }));
        Refused(ErrorKind.Invalid, "stride", () => Mesh.FromTriangles<Vec2>(new Vec2[3]));
    }

    public static void NullIsRefusedByName()
    {
        using var hero = new Character(new Config(), default);
        using var world = new World();
        using var senses = new Senses();
        Equal(Throws<ArgumentNullException>(() => hero.Step(null!, default, Dt)).ParamName, "world");
        Equal(Throws<ArgumentNullException>(() => hero.SetConfig(null!)).ParamName, "config");
        Equal(Throws<ArgumentNullException>(() => senses.Update(world, new Viewer[1], [], Dt)).ParamName, "Sight");
    }

    public static void BadBytesChangeNothing()
    {
        using var hero = new Character(new Config(), (1, 2, 3));
        var (bytes, hash) = (hero.Save(), hero.Hash());
        Refused(ErrorKind.TooSmall, $"{bytes.Length}", () => hero.Save(new byte[bytes.Length - 1]));
        Refused(ErrorKind.TooSmall, $"{bytes.Length}", () => hero.Save([]));
        Refused(ErrorKind.Invalid, "", () => hero.Restore(hero.Motor.Save()));
        Refused(ErrorKind.Invalid, "", () => hero.Restore([]));
        bytes[20] ^= 1;
        Refused(ErrorKind.Invalid, "", () => hero.Restore(bytes));
        Equal(hero.Hash(), hash);
    }

    public static void ACrowdNeedsOneWishForEach()
    {
        using var world = Room();
        using var crowd = new Crowd();
        Equal(crowd.Step(world, [], Dt).Length, 0);
        crowd.Add(new Config(), default);
        crowd.Add(new Config(), default);
        Refused(ErrorKind.Invalid, "length", () => crowd.Step(world, new Wish[1], Dt));
        Refused(ErrorKind.Invalid, "length", () => crowd.Step(world, new Wish[3], Dt));
        Refused(ErrorKind.Invalid, "wishes", () => crowd.StepMotors(world, new MotorInput[2], Dt, new Wish[1]));
        Refused(ErrorKind.Null, "wishes", () => crowd.StepMotors(world, [default, new() { Bypass = true }], Dt));
        Throws<ArgumentOutOfRangeException>(() => _ = crowd[2]);
        Throws<ArgumentOutOfRangeException>(() => _ = crowd[-1]);
    }

    public static void ARemovedPartIsStale()
    {
        using var world = Room();
        var wall = world.Find(2)!.Value;
        world.Remove(wall);
        Equal(world.Find(2), null);
        Refused(ErrorKind.Stale, "part", () => world.MovePart(wall, Pose.At(default)));
        Refused(ErrorKind.Stale, "part", () => world.TeleportPart(wall, Pose.At(default)));
    }

    public static void UseAfterDisposeThrows()
    {
        var (world, crowd) = (Room(), new Crowd());
        var member = crowd.Add(new Config(), default);
        world.Dispose();
        world.Dispose();
        Equal(Throws<ObjectDisposedException>(() => member.Step(world, default, Dt)).ObjectName, "World");
        crowd.Dispose();
        Throws<ObjectDisposedException>(() => member.Motor.Hash());
        Throws<ObjectDisposedException>(() => _ = crowd[0]);
        member.Dispose();
        Axes.Unity.Dispose();
        Equal(Axes.Unity.Forward, new Vec3(0, 0, 1));
    }

    public static void TheCollectorFreesOnlyWhatIsForgotten()
    {
        using var world = Room();
        using var crowd = new Crowd();
        using var senses = new Senses();
        var (viewers, forgotten) = Leave(crowd);
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Equal(crowd.Count, 1);
        senses.Update(world, viewers, [new Target(2, (0, 1, 2))], Dt);
        That(senses.Awareness(1, 2).IsInSight);
        Refused(ErrorKind.Stale, "freed", () => _ = forgotten.Length);
    }

    public static void AMissingLibraryIsNotCalledByTheCollector()
    {
        var context = new WithoutLibrary();
        var world = context.LoadFromAssemblyPath(typeof(World).Assembly.Location).GetType(typeof(World).FullName!)!;
        That(Throws<TargetInvocationException>(() => Activator.CreateInstance(world)).InnerException is DllNotFoundException);
        var searches = context.Searches;
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Equal(context.Searches, searches);
    }

    public static void InputsAndStatesStayEqualOnceTheLibraryHasSeenThem()
    {
        using var world = Room();
        using var crowd = new Crowd();
        crowd.Add(new Config(), default);
        var (wish, input, state) = (Wish.Walk((1, 0, 0)), new MotorInput((1, 0, 0)), new WallState((1, 0, 0), Side.Left));
        var (wishes, inputs, restored) = (new[] { wish }, new[] { input }, default(WallState));
        crowd.Step(world, wishes, Dt);
        crowd.StepMotors(world, inputs, Dt);
        restored.Restore(state.Save());
        Equal<object>((wishes[0], inputs[0], restored), (wish, input, state));
        Equal((wishes[0], inputs[0], restored).GetHashCode(), (wish, input, state).GetHashCode());
        That(wish != wish.Jump(1) && input != input with { Speed = 0 } && state != state with { Side = Side.Right });
    }

    private sealed class WithoutLibrary : AssemblyLoadContext
    {
        public int Searches { get; private set; }

        protected override IntPtr LoadUnmanagedDll(string unmanagedDllName)
        {
            Searches++;
            throw new DllNotFoundException(unmanagedDllName);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static (Viewer[], Rail) Leave(Crowd crowd)
    {
        crowd.Add(new Config(), default);
        var eye = new Eye((0, 1, 0), (0, 0, 1)) { Axes = Axes.Unity.WithUp((0, 1, 0.1f)) };
        // A second object with the same handle shows when the first has freed it.
        var rail = Rail.Polyline([(0, 0, 0), (1, 0, 0)], Ends.Open);
        var clone = typeof(object).GetMethod(nameof(MemberwiseClone), BindingFlags.Instance | BindingFlags.NonPublic)!;
        return ([new Viewer(1, new Sight(), eye)], (Rail)clone.Invoke(rail, null)!);
    }
}
