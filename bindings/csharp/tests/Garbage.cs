namespace Surefoot.Tests;

internal static class GarbageTests
{
    public static void ATickMakesNoGarbage()
    {
        using var world = Room();
        var lift = world.Add(new Part(Mesh.Cuboid((1, 1, 1))) { At = (20, 0, 0), Moving = true });
        world.Add(new Part(Mesh.Cuboid((50, 4, 1))) { At = (0, 0, 3), Trigger = true });
        using var crowd = new Crowd();
        Character hero = crowd.Add(new Config(), default), patrol = crowd.Add(new Config(), (3, 0, 0));
        using var sight = new Sight();
        using var senses = new Senses();
        using var triggers = new Triggers();
        using var progress = new Progress();
        using var rail = Rail.Smooth([(0, 0, 0), (1, 1, 1), (5, 0, 0)], Ends.Open, Axes.Unity);
        using var blend = new DirectionalBlend([new(0, 0), new(0, 6), new(120, 6), new(-120, 6)]);
        using var flat = new World2();
        using var sprite = new Character2(new Config(), default);
        var (follower, wall) = (new WallFollower(3) { Axes = Axes.Unity }, new WallState((0, 0, 1), Side.Left));
        var (wishes, inputs, bytes) = (new Wish[2], new MotorInput[2], new byte[1024]);
        var (viewers, targets, points, ids) = (new Viewer[1], new Target[1], new Vec3[] { (0, 1, 0) }, new ulong[] { 1, 2 });
        using var empty = new World();
        using var map = Map.Bake(empty, new Config());
        var events = 0;

        void Play()
        {
            hero.Teleport(default);
            for (var tick = 0; tick < 200; tick++)
            {
                world.MovePart(lift, Pose.At((20, tick * Dt, 0)));
                inputs[0] = new MotorInput(Axes.Unity.Forward) { Jump = tick % 50 < 5, Speed = 2 };
                var report = hero.Motor.Step(world, inputs[0], Dt);
                wishes[1] = follower.Wish(ref wall, world, patrol, Dt).Jump(0);
                patrol.Step(world, wishes[1], Dt);
                crowd.Step(world, wishes, Dt);
                crowd.StepMotors(world, inputs, Dt);
                hero.Agent.SetInput(inputs[0]);
                patrol.Agent.GoTo(report.Position);
                crowd.Travel(world, map, Dt);
                sprite.Motor.Step(flat, new MotorInput2((1, 0)), Dt);
                blend.Weights(Axes.Unity.Direction(report.Velocity, report.Facing), 2).Get(1);
                new Follower { Speed = 1 }.Step(rail, progress, report.Position, Dt);
                world.CastRay(report.Position, (0, 0, 1), 10, new Filter { Ignoring = report.GroundPart });
                viewers[0] = new Viewer(9, sight, new Eye((0, 1, -1), (0, 0, 1)) { Axes = Axes.Unity });
                targets[0] = new Target(1, report.Position) { Points = points };
                sight.Look(world, viewers[0].Eye, points);
                events += hero.Bumps().Length + triggers.Update(world, crowd, ids).Length + senses.Update(world, viewers, targets, Dt).Length;
                hero.Restore(bytes.AsSpan(0, hero.Save(bytes)));
                hero.Motor.Restore(bytes.AsSpan(0, hero.Motor.Save(bytes)));
                world.RestorePoses(bytes.AsSpan(0, world.SavePoses(bytes)));
            }
        }

        // The first time, buffers grow to their size.
        That(Garbage(Play) > 0);
        events = 0;
        Equal(Garbage(Play), 0);
        That(events > 0);
    }

    private static long Garbage(Action work)
    {
        var before = GC.GetAllocatedBytesForCurrentThread();
        work();
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}
