namespace Surefoot.Tests;

/// <summary>One of each shape of generated member. The C tests call every function.</summary>
internal static class GeneratedTests
{
    public static void VectorsHaveArithmeticAndConvert()
    {
        Vec3 a = new System.Numerics.Vector3(1, 2, 3);
        Equal((System.Numerics.Vector3)(-(2 * a + a * 4 - Vec3.UnitX) / 2), new(-2.5f, -6, -9));
        Equal((System.Numerics.Vector2)(Vec2.UnitY * 3 + new Vec2(4, 0)), new(4, 3));
        Equal((new Vec2(3, 4).Length(), a.IsFinite, Vec3.PlaneNormal(a, a, a)), (5, true, null));
        Quat turn = System.Numerics.Quaternion.CreateFromAxisAngle(System.Numerics.Vector3.UnitZ, MathF.PI / 2);
        Near(Quat.FromAxisAngle(Vec3.UnitX, 90) * turn * Vec3.UnitX, Vec3.UnitZ);
        Near(new Pose(a, turn).TransformPoint(Vec3.UnitX), (1, 3, 3));
        Equal(Angle.OfWay(new Sectors(4) { Margin = 10 }.Way(50, Way.Forward)), 0);
    }

    public static void ListsHaveAnyLengthAndWhatMayBeMissingIsNull()
    {
        using var world = Room();
        using var crowd = new Crowd();
        crowd.SetParallel(true);
        var hero = crowd.Add(new Config { Solid = true, KeepHead = true }, default);
        crowd.Step(world, new Wish[1], Dt);
        Near(hero.TryMove(world, (0, 0, 9)).Wall, (0, 0, -1));
        Equal((hero.Config().KeepHead, hero.Ledge(world, 1, 1), hero.PositionF64().X), (true, null, 0));
        Near(crowd.CastRay((3, 1, 0), (-1, 0, 0), 9)?.Distance, 2.6f);
        That(crowd.CastRay((3, 1, 0), (-1, 0, 0), 9, ignoring: 0) is null);
        var points = Enumerable.Range(0, 5000).Select(index => new Vec3(1, index % 2 == 1 ? 1 : -2, 0)).ToArray();
        That(world.AreClear((0, 1, 0), points).SequenceEqual(points.Select(point => point.Y > 0)));
        Equal(world.Triangles(world.Parts()[0], new Vec3[40]), 36);
        Refused(ErrorKind.TooSmall, "36", () => world.Triangles(world.Parts()[0], new Vec3[35]));

        using var sight = new Sight();
        var eye = new Eye((0, 1, 0), (1, 0, 0));
        Target[] targets = [new(10, (-3, 1, 0)), new(11, (6, 0, 0)) { Points = new[] { Vec3.UnitY } }, new(12, (3, 1, 0))];
        That(sight.AllSeen(world, eye, targets).Select(seen => seen.Target).SequenceEqual([11ul, 12ul]));
        Equal(sight.BestSeen(world, eye, targets, 1), 12ul);
        using var drawing = new Drawing();
        drawing.Cone(sight, world, eye);
        Equal(drawing.Lines()[0].Ink, Ink.Sight);
    }

    public static void AnErrandLeavesNothingInTheMotorAWishWinsAndARestoreForgetsOrders()
    {
        using var world = Room();
        using var crowd = new Crowd();
        var hero = crowd.Add(new Config(), default);
        Vec3 Step() => crowd.Travel(world, Array.Empty<Map>(), Dt)[0].Velocity;
        hero.Motor.KnockBack((3, 6, 0), 5);
        hero.Agent.Follow([(-9, 0, 0)], Ends.Open);
        Repeat(30, () => Step());
        hero.Agent.Stop();
        hero.Agent.SetInput(new MotorInput(Vec3.Zero));
        Near(Step(), Vec3.Zero);

        var saved = hero.Agent.Save();
        hero.Agent.SetWish(Wish.Walk((0, 0, 2)));
        hero.Agent.SetInput(new MotorInput(Vec3.UnitX));
        Near(Step(), (0, 0, 2));
        hero.Agent.SetInput(new MotorInput(Vec3.UnitX));
        hero.Agent.Restore(saved);
        Near(Step(), Vec3.Zero);
        That(hero.Agent.Journey() is null);
        hero.Agent.GoTo((1, 0, 0));
        using var journey = hero.Agent.Journey();
        Equal(journey?.Status, Status.Walking);
    }

    public static void ATravellerTakesALadderIn2D()
    {
        using var world = new World2();
        world.Add(new Part2(Mesh2.Polyline([(-8, 0), (4, 0), (4, 3), (8, 3)])));
        using var map = Map2.Bake(world, new Config());
        map.SetBudget(new Budget { Steps = 40000 });
        using var none = map.Route((0, 0), (6, 3));
        Equal((none.NoWay, none.Points().Length, map.Field((0, 99))), (NoWay.Unreachable, 0, null));
        var ladder = map.AddLink(new Link2((3, 0), (5, 3)) { Length = 9 });
        using var journey = Journey2.To((6, 3));
        using var guard = new Character2(new Config(), default);
        Repeat(300, () =>
        {
            guard.Step(world, new Traveller(4).ByRoute(journey, map, guard, Dt), Dt);
            if (journey.Link == ladder)
            {
                guard.Teleport((5, 3));
                journey.FinishLink();
            }
        });
        Equal((journey.Status, journey.NoWay), (Status.Arrived, null));
        Near(guard.Position.X, 6, 0.06f);
    }
}
