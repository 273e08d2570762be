global using static Surefoot.Tests.Support;
using System.Runtime.CompilerServices;

namespace Surefoot.Tests;

internal static class Support
{
    public const float Dt = 1f / 60;

    public static void That(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        if (!holds)
        {
            throw new InvalidOperationException($"not so: {claim}");
        }
    }

    public static void Equal<T>(T found, T wanted) => That(Equals(found, wanted), $"{found} equals {wanted}");

    public static void Near(float? found, float wanted, float within = 0.02f) =>
        That(found is { } value && Math.Abs(value - wanted) <= within, $"{found} is within {within} of {wanted}");

    public static void Near(Vec3? found, Vec3 wanted)
    {
        Near(found?.X, wanted.X);
        Near(found?.Y, wanted.Y);
        Near(found?.Z, wanted.Z);
    }

    public static T Throws<T>(Action call) where T : Exception
    {
        try
        {
            call();
        }
        catch (T thrown)
        {
            return thrown;
        }
        throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
    }

    public static void Refused(ErrorKind kind, string word, Action call)
    {
        var error = Throws<SurefootException>(call);
        That(error.Kind == kind && error.Message.Contains(word), $"{error.Kind} `{error.Message}` is {kind} and mentions `{word}`");
    }

    public static string Variable(string name) =>
        Environment.GetEnvironmentVariable(name) ?? throw new InvalidOperationException($"{name} is not set: run bindings/test csharp");

    public static Part Block(Vec3 size, Vec3 at, ulong? key = null) => new(Mesh.Cuboid(size)) { At = at, Key = key };

    /// <summary>A floor at y = 0 with key 1 and tag 7, and a wall at z = 5 with key 2.</summary>
    public static World Room()
    {
        var world = new World();
        using var floor = Mesh.Cuboid((100, 1, 100));
        floor.SetTag(7);
        world.Add(new Part(floor) { At = (0, -0.5f, 0), Key = 1 });
        world.Add(Block((100, 8, 1), (0, 4, 5.5f), 2));
        return world;
    }

    public static void Repeat(int times, Action step)
    {
        for (var time = 0; time < times; time++)
        {
            step();
        }
    }
}
