namespace Surefoot.Tests;

/// <summary>The scene of bindings/README.md.</summary>
internal static class ReferenceTests
{
    private const float Tick = 1f / 64;
    private static readonly Vec2[] Profile = [(-8, 5), (-8, 0), (2, 0), (6, 1), (8, 1), (8, 1.25f), (12, 1.25f), (12, 5)];
    private static readonly Vec2[] Starts = [(-6, -3), (-6, -1), (-6, 1), (-6, 3), (6, -3), (6, -1), (6, 1), (6, 3)];
    private static readonly Motion[] Clips = [new(0, 0), new(0, 6), new(90, 6), new(180, 6), new(-90, 6)];

    public static void TheSceneHasRustsHashIn3D()
    {
        using var world = new World();
        var vertices = Profile.SelectMany(point => new Vec3[] { (point.X, point.Y, -4), (point.X, point.Y, 4) }).ToArray();
        var indices = Enumerable.Range(0, 14).SelectMany(first => Enumerable.Range(first, 3)).ToArray();
        world.Add(new Part(Mesh.FromTriangles<Vec3>(vertices, indices)) { Key = 1 });
        world.Add(Block((20, 8, 1), (2, 2, -4.5f), 3));
        world.Add(Block((20, 8, 1), (2, 2, 4.5f), 4));
        var platform = world.Add(new Part(Mesh.Cuboid((2, 0.25f, 2))) { At = (-6, 0.5f, 0), Moving = true, Key = 2 });
        using Character hero = new(new Config(), (-6, 1, 0)), patrol = new(new Config(), (4, 1, 2));
        var wall = new WallState((1, 0, 0.5f), Side.Nearer);
        using var sight = new Sight();
        using var rail = Rail.Smooth([(-8, 2, 0), (0, 3, 2), (12, 2, -2)], Ends.Open);

        var (fold, saved) = (new Fold(), Array.Empty<byte[]>());
        for (var tick = 0; tick < 512; tick++)
        {
            if (tick == 104)
            {
                fold.Bytes(saved = [hero.Save(), hero.Motor.Save()]);
            }
            else if (tick == 160)
            {
                hero.Restore(saved[0]);
                hero.Motor.Restore(saved[1]);
            }
            world.MovePart(platform, Pose.At((-6 + tick / 256f, 0.5f, 0)));
            var report = hero.Motor.Step(world, new MotorInput(Stick(tick)) { Jump = Jumps(tick) }, Tick);
            patrol.Step(world, new WallFollower(3).Wish(ref wall, world, patrol, Tick), Tick);

            var (at, velocity) = (hero.Position, report.Velocity);
            fold.Longs(hero.Hash(), hero.Motor.Hash(), patrol.Hash());
            fold.Floats(at.X, at.Y, at.Z, velocity.X, velocity.Y, velocity.Z);
            fold.Gait(report.IsGrounded, Axes.YUp.Direction(velocity, hero.Motor.Facing));
            fold.Floats(sight.Look(world, new Eye((-7, 1.5f, 3), (1, 0, 0)), [at, patrol.Position]).Strength, rail.Nearest(at).Along);
        }
        fold.Longs(world.Hash());
        Equal($"3d {fold.Hash:x16}", File.ReadAllLines(Variable("SUREFOOT_REFERENCE"))[0]);
    }

    public static void TheSceneHasRustsHashIn2D()
    {
        using var world = new World2();
        world.Add(new Part2(Mesh2.Polyline(Profile)) { Key = 1 });
        var platform = world.Add(new Part2(Mesh2.Rectangle((2, 0.25f))) { At = (-6, 0.5f), Moving = true, Key = 2 });
        using Character2 hero = new(new Config(), (-6, 1)), patrol = new(new Config(), (4, 1));
        var wall = new WallState2((1, 0), Side.Nearer);
        using var sight = new Sight();
        using var rail = Rail2.Smooth([(-8, 2), (0, 3), (12, 2)], Ends.Open);

        var (fold, saved) = (new Fold(), Array.Empty<byte[]>());
        for (var tick = 0; tick < 512; tick++)
        {
            if (tick == 104)
            {
                fold.Bytes(saved = [hero.Save(), hero.Motor.Save()]);
            }
            else if (tick == 160)
            {
                hero.Restore(saved[0]);
                hero.Motor.Restore(saved[1]);
            }
            world.MovePart(platform, Pose2.At((-6 + tick / 256f, 0.5f)));
            var report = hero.Motor.Step(world, new MotorInput2((Stick(tick).X, 0)) { Jump = Jumps(tick) }, Tick);
            patrol.Step(world, new WallFollower2(3).Wish(ref wall, world, patrol, Tick), Tick);

            var (at, velocity) = (hero.Position, report.Velocity);
            fold.Longs(hero.Hash(), hero.Motor.Hash(), patrol.Hash());
            fold.Floats(at.X, at.Y, velocity.X, velocity.Y);
            fold.Gait(report.IsGrounded, Axes2.YUp.Direction(velocity, hero.Motor.Facing));
            fold.Floats(sight.Look(world, new Eye2((-7, 1.5f), (1, 0)), [at, patrol.Position]).Strength, rail.Nearest(at).Along);
        }
        fold.Longs(world.Hash());
        Equal($"2d {fold.Hash:x16}", File.ReadAllLines(Variable("SUREFOOT_REFERENCE"))[1]);
    }

    public static void TheCrowdHasRustsHashIn3D()
    {
        using var world = new World();
        world.Add(Block((24, 1, 12), (0, -0.5f, 0), 1));
        world.Add(Block((1, 3, 5), (0, 1.5f, -3.5f), 2));
        world.Add(Block((1, 3, 5), (0, 1.5f, 3.5f), 3));
        var config = new Config { Solid = true };
        using var map = Map.Bake(world, config);
        using var route = map.Route((-6, 0, -3), (6, 0, -3));
        using var crowd = new Crowd();
        var all = Starts.Select(start => crowd.Add(config, (start.X, 0, start.Y))).ToArray();
        foreach (var (one, start) in all.Zip(Starts))
        {
            one.Agent.SetTraveller(new Traveller(3));
            one.Agent.GoTo((-start.X, 0, start.Y));
        }
        all[0].Agent.SetPriority(1);
        PlayCrowd(
            "crowd-3d", route.Length, () => crowd.Travel(world, map, Tick),
            [.. all.Select(one => new Member(one.Save, one.Agent.Save, one.Restore, one.Agent.Restore, () => (one.Hash(), one.Agent.Status)))]);
    }

    public static void TheCrowdHasRustsHashIn2D()
    {
        using var world = new World2();
        world.Add(new Part2(Mesh2.Rectangle((24, 12))) { Key = 1 });
        world.Add(new Part2(Mesh2.Rectangle((1, 5))) { At = (0, -3.5f), Key = 2 });
        world.Add(new Part2(Mesh2.Rectangle((1, 5))) { At = (0, 3.5f), Key = 3 });
        var config = Config.TopDown(0.5f);
        config.Solid = true;
        using var map = Map2.Bake(world, config);
        using var route = map.Route((-6, -3), (6, -3));
        using var crowd = new Crowd2();
        var all = Starts.Select(start => crowd.Add(config, start)).ToArray();
        foreach (var (one, start) in all.Zip(Starts))
        {
            one.Agent.SetTraveller(new Traveller(3));
            one.Agent.GoTo((-start.X, start.Y));
        }
        all[0].Agent.SetPriority(1);
        PlayCrowd(
            "crowd-2d", route.Length, () => crowd.Travel(world, map, Tick),
            [.. all.Select(one => new Member(one.Save, one.Agent.Save, one.Restore, one.Agent.Restore, () => (one.Hash(), one.Agent.Status)))]);
    }

    private static void PlayCrowd(string name, float length, Action step, Member[] all)
    {
        var (fold, saved) = (new Fold(), Array.Empty<byte[]>());
        fold.Floats(length);
        for (var tick = 0; tick < 768; tick++)
        {
            if (tick == 128)
            {
                fold.Bytes(saved = [.. all.SelectMany(one => new[] { one.SaveBody(), one.SaveAgent() })]);
            }
            for (var index = 0; tick == 192 && index < all.Length; index++)
            {
                all[index].RestoreBody(saved[2 * index]);
                all[index].RestoreAgent(saved[2 * index + 1]);
            }
            step();
            foreach (var (hash, status) in all.Select(one => one.Look()))
            {
                fold.Longs(hash);
                fold.Words([status == Status.Arrived ? 1u : 0u]);
            }
        }
        That(File.ReadAllLines(Variable("SUREFOOT_REFERENCE")).Contains($"{name} {fold.Hash:x16}"));
    }

    private static Vec3 Stick(int tick) => tick < 32 ? default : tick < 384 ? new Vec3(1, 0, 0.25f) : new Vec3(-0.5f, 0, -0.5f);

    private static bool Jumps(int tick) => tick is >= 96 and < 112;

    private delegate void Restore(ReadOnlySpan<byte> bytes);

    /// <summary>A character of either dimension.</summary>
    private sealed record Member(Func<byte[]> SaveBody, Func<byte[]> SaveAgent, Restore RestoreBody, Restore RestoreAgent, Func<(ulong, Status)> Look);

    private sealed class Fold
    {
        public ulong Hash { get; private set; } = 0xcbf29ce484222325;

        public void Bytes(byte[][] saves) => Words(saves.SelectMany(bytes => bytes).Select(one => (uint)one));

        public void Longs(params ulong[] longs) => Words(longs.SelectMany(one => new[] { (uint)one, (uint)(one >> 32) }));

        public void Floats(params float[] floats) => Words(floats.Select(BitConverter.SingleToUInt32Bits));

        public void Gait(bool grounded, float? direction)
        {
            using var blend = new DirectionalBlend(Clips);
            var weights = blend.Weights(direction, 4);
            Words([grounded ? 1u : 0u]);
            Floats([direction ?? 1000, .. Enumerable.Range(0, Clips.Length).Select(weights.Get)]);
        }

        public void Words(IEnumerable<uint> words) => Hash = words.Aggregate(Hash, (hash, word) => (hash ^ word) * 0x100000001b3);
    }
}
