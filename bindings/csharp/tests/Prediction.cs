using System.Diagnostics;
using System.Globalization;

namespace Surefoot.Tests;

/// <summary>A client in Unity's axes, against the Rust process of bindings/reference/examples/server.rs.</summary>
internal static class PredictionTests
{
    private const int Ticks = 1800;

    public static void APredictingClientIsNeverCorrected()
    {
        var (corrected, replayed, reports) = Play("");
        Equal(corrected.Count, 0);
        That(replayed > Ticks);
        That(reports.Count(report => report.Carried != default) > 30);
        That(reports.Count(report => report.Landed.HasValue) > 10);
        That(reports.Any(report => report.Wall.HasValue));
        That(reports.Any(report => report.IsGrounded && report.GroundNormal.Z < -0.2f));
    }

    public static void AShoveOnTheServerCorrectsItOnce()
    {
        var corrected = Play("900").Corrected;
        Equal(corrected.Count, 1);
        That(corrected[0] is > 900 and < 916);
    }

    private static (List<int> Corrected, int Replayed, Report[] Reports) Play(string arguments)
    {
        using var world = new World();
        world.Add(Block((200, 1, 200), (0, -0.5f, 0), 1));
        world.Add(Block((200, 8, 1), (0, 4, 9), 2));
        world.Add(new Part(Mesh.Cuboid((200, 0.5f, 6))) { Pose = new Pose((0, 0, 6), new Quat(-0.125f, 0, 0, 1)), Key = 3 });
        var turntable = world.Add(new Part(Mesh.Cuboid((6, 0.5f, 6))) { Moving = true, Key = 4 });
        using var hero = new Character(new Config(), (0, 1, 0));
        hero.Motor.Facing = Axes.Unity.Forward;

        var start = new ProcessStartInfo(Variable("SUREFOOT_SERVER"), arguments) { RedirectStandardInput = true, RedirectStandardOutput = true };
        using var server = Process.Start(start)!;
        using var toServer = server.StandardInput;
        Equal(server.StandardOutput.ReadLine(), $"{world.Hash():x16}");

        var (inputs, reports) = (new MotorInput[Ticks], new Report[Ticks]);
        void Step(int tick)
        {
            var share = tick / 1024f;
            world.MovePart(turntable, new Pose((share, 0, 0), new Quat(0, share, 0, 1)));
            reports[tick] = hero.Motor.Step(world, inputs[tick], Dt);
        }

        var (corrected, replayed) = (new List<int>(), 0);
        for (var tick = 0; tick < Ticks; tick++)
        {
            // To the wall and back, weaving.
            var heading = (tick % 220 < 120 ? 0 : 180) + tick % 61 - 30;
            var jump = tick % 90 >= 75;
            inputs[tick] = new MotorInput(Axes.Unity.Facing(heading)) { Jump = jump };
            Step(tick);
            toServer.WriteLine($"{heading} {(jump ? 1 : 0)}");
            if (server.StandardOutput.ReadLine()!.Split(' ') is not [var confirmed, var character, var motor])
            {
                continue;
            }

            var predicted = (hero.Hash(), hero.Motor.Hash());
            hero.Restore(Convert.FromHexString(character));
            hero.Motor.Restore(Convert.FromHexString(motor));
            for (var again = int.Parse(confirmed, CultureInfo.InvariantCulture) + 1; again <= tick; again++, replayed++)
            {
                Step(again);
            }
            if ((hero.Hash(), hero.Motor.Hash()) != predicted)
            {
                corrected.Add(tick);
            }
        }
        toServer.Close();
        server.WaitForExit();
        Equal(server.ExitCode, 0);
        return (corrected, replayed, reports);
    }
}
