namespace Surefoot.Tests;

internal static class WalkingTests
{
    public static void ItLandsWalksAndMeetsAWall()
    {
        using var world = Room();
        using var hero = new Character(new Config { Radius = 0.5f, Gravity = 8 }, (0, 1, 0));
        var reports = Enumerable.Range(0, 180).Select(_ => hero.Step(world, Wish.Walk((0, 0, 3)), Dt)).ToArray();
        Equal(reports[0].Ground, Ground.Air);
        Near(reports.Single(report => report.Landed.HasValue).Landed, 4, 0.2f);
        var last = reports[^1];
        Equal((last.Ground, last.GroundPart, last.GroundTag, last.Crushed), (Ground.Walkable, world.Find(1), 7u, null));
        Near(last.Position, (0, 0, 4.5f));
        Near(last.GroundNormal, (0, 1, 0));
        Near(last.Wall, (0, 0, -1));
        var bump = hero.Bumps().ToArray().Single();
        Equal((bump.Part, bump.Character), (world.Find(2), null));
        Near(bump.Speed, 3);
        hero.Step(world, default(Wish).Jump(5), Dt);
        That(!hero.IsGrounded && hero.VerticalSpeed > 4);
        Near(hero.Step(world, Wish.Free(default).Displace((1, 0, 0)), Dt).Position.X, 1);
    }

    public static void MeshesComeFromAnEnginesBuffers()
    {
        System.Numerics.Vector4[] padded = [new(-9, 0, -9, 5), new(9, 0, -9, 5), new(0, 0, 9, 5)];
        foreach (var mesh in new[]
        {
            Mesh.FromTriangles<System.Numerics.Vector4>(padded),
            Mesh.FromTriangles<System.Numerics.Vector4>(padded, new ushort[] { 2, 1, 0 }),
            Mesh.Heightfield([0, 0, 0, 0], 2, (4, 4)),
        })
        {
            using var world = new World();
            var part = world.Add(new Part(mesh) { Layers = 2 });
            mesh.Dispose();
            Near(world.CastRay((1, 3, 1), (0, -1, 0), 9)?.Distance, 3);
            Near(world.CastCapsule(new Capsule((1, 3, 1), (1, 4, 1), 1), (0, -1, 0), 9)?.Distance, 2);
            Equal(world.CastRay((1, 3, 1), (0, -1, 0), 9, new Filter { Layers = 1 }), null);
            That(world.IsClear((1, 3, 1), (1, -3, 1), new Filter { Ignoring = part }));
        }
    }

    public static void ACrowdStepsAsItsCharactersWouldAlone()
    {
        using var world = Room();
        using var crowd = new Crowd();
        var alone = Enumerable.Range(0, 3).Select(x => new Character(new Config(), (x * 5, 0, 0))).ToArray();
        Array.ForEach(alone, character => crowd.Add(new Config(), character.Position));
        MotorInput[] inputs = [new((0, 0, 1)) { Jump = true }, new() { Bypass = true }, new((1, 0, 0)) { Speed = 1 }];
        Wish[] wishes = [default, Wish.Walk((0, 0, -2)), Wish.Launch((0, 1, 0))];
        Repeat(30, () =>
        {
            var reports = crowd.StepMotors(world, inputs, Dt, wishes);
            Equal(reports[0], alone[0].Motor.Step(world, inputs[0], Dt));
            Equal(reports[1], alone[1].Step(world, wishes[1], Dt));
            Equal(reports[2], alone[2].Motor.Step(world, inputs[2], Dt));
        });
        Equal(crowd.Step(world, wishes, Dt)[2], alone[2].Step(world, wishes[2], Dt));

        var last = crowd[2];
        crowd[0].Dispose();
        Equal((crowd.Count, crowd.IndexOf(last), crowd[0]), (2, 0, last));
    }

    public static void A2DCrowdWalksOnTilesIntoATrigger()
    {
        using var world = new World2();
        using var tiles = new TileGrid((0, 0), (16, 16), Axes2.YUp);
        Array.ForEach([0, 1, 2, 3, 4, 5], x => tiles.Set(x, -1, Tile.Solid));
        tiles.Apply(world);
        world.Add(new Part2(Mesh2.Rectangle((8, 64))) { At = (72, 0), Trigger = true, Key = 5 });
        using var crowd = new Crowd2();
        using var triggers = new Triggers2();
        Array.ForEach([8, 40], x => crowd.Add(Config.Platformer(16), (x, 4)));
        var events = new List<TriggerEvent>();
        Repeat(60, () =>
        {
            crowd.Step(world, [default, Wish2.Walk((32, 0))], Dt);
            events.AddRange(triggers.Update(world, crowd, [10, 11]));
        });
        Equal((events.Single().Entered, events[0].Character, events[0].Key), (true, 11ul, 5ul));
        Equal(tiles.CellAt(crowd[1].Position), (4, 0));
        That(crowd.StepMotors(world, new MotorInput2[2], Dt)[1].IsGrounded);
    }

    public static void TheMotorKeepsToItsSettings()
    {
        using var world = Room();
        using var hero = new Character(new Config(), default);
        hero.Motor.SetConfig(new MotorConfig { Speed = 2, JumpHeight = 3 });
        Repeat(30, () => hero.Motor.Step(world, new MotorInput((1, 0, 0)), Dt));
        Near(hero.Motor.Velocity, (2, 0, 0));
        Near(Axes.Unity.Heading(hero.Motor.Facing), 90);
        Near(Enumerable.Range(0, 90).Max(_ => hero.Motor.Step(world, new MotorInput { Jump = true }, Dt).Position.Y), 3, 0.05f);
    }

    public static void AWallOnTheLeftIsOnUnitysLeft()
    {
        using var world = Room();
        using var patrol = new Character(new Config(), default);
        var (follower, state) = (new WallFollower(3) { Axes = Axes.Unity }, new WallState((0, 0, 1), Side.Left));
        Repeat(240, () => patrol.Step(world, follower.Wish(ref state, world, patrol, Dt), Dt));
        That(patrol.Position.X > 3);
        Near(state.Wall, (0, 0, -1));
        var restored = default(WallState);
        restored.Restore(state.Save());
        Equal((restored.Facing, restored.Side, restored.Wall), (state.Facing, Side.Left, state.Wall));
    }
}
