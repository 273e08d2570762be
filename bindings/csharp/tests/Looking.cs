namespace Surefoot.Tests;

internal static class LookingTests
{
    public static void RightIsPositiveInUnitysAxes()
    {
        Equal(Axes.Unity.Direction((1, 0, 0), (0, 0, 1)), 90);
        Equal(Axes.YUp.Direction((1, 0, 0), (0, 0, 1)), -90);
        Equal(Axes.Unity.Direction(default, (0, 0, 1)), null);
        Equal(Axes2.Screen.SideViewDirection((-1, 3), (1, 0)), 180);
        var place = Axes.Unity.Locate((1, 1, 1), (0, 0, 1), (3, 4, 5));
        Equal((place.Right, place.Above, place.Ahead), (2, 3, 4));
        Near(Axes.Unity.LookRotation((1, 0, 0)).Y, MathF.Sqrt(0.5f));
        Near(Axes.Unity.TurnToward((0, 0, 1), (1, 0, 0), 30, 1), Axes.Unity.Facing(30));
        Equal(Angle.ShortestTurn(170, -170), 20);
        Equal((new Sectors(4).Pick(50), new Sectors(4) { Margin = 10 }.Pick(50, 0)), (1, 0));
    }

    public static void BlendsShareTheWeight()
    {
        using var line = new LineBlend([0, 4, 8]);
        var weights = line.Weights(5);
        Equal((weights.Count, weights[0], weights[1], weights.Get(0)), (2, (1, 0.75f), (2, 0.25f), 0));
        Throws<ArgumentOutOfRangeException>(() => _ = weights[2]);
        using var plane = new PlaneBlend([(0, 0), (1, 0), (0, 1)]);
        Near(plane.Weights((0.25f, 0.5f)).Get(2), 0.5f);
        var motion = new Motion(0, 2);
        Repeat(60, () => motion.Follow(90, 4, 20, Dt));
        Near(motion.Direction, 90);
        Near(motion.Speed, 4);
    }

    public static void ALookSaysWhyItFails()
    {
        using var world = Room();
        using var sight = Sight.FromZones(new Zone(new Fov(90, 60), 10) { LoseRange = 20, Gain = 2 });
        var eye = new Eye((0, 1, -8), (0, 0, 1));
        Equal(sight.Look(world, eye, [(0, 1, 4)]).Kind, LookKind.TooFar);
        Equal(sight.Look(world, eye, [(0, 1, -9)]).Kind, LookKind.OutOfView);
        Equal(sight.LookAgain(world, eye, [(0, 1, 8)]).By, world.Find(2));
        var look = sight.LookAgain(world, eye, [(0, 1, 4), (0, 1, 8)]);
        Equal((look.IsVisible, look.Share, look.Strength, look.Distance), (true, 0.5f, 1, 12));
    }

    public static void SensesNoticeEachTargetByItsOwnPoints()
    {
        using var world = Room();
        using var sight = new Sight();
        using var senses = new Senses();
        Viewer[] guards = [new(1, sight, new Eye((0, 1, 0), (0, 0, 1)))];
        Target[] targets =
        [
            new(2, (0, 1, 2)) { Points = new Vec3[] { (0, 0, 6), (1, 0, 6) } },
            new(3, (0, 1, 8)) { Points = new Vec3[] { (0, 0, -6) } },
            new(4, (0, 1, 2)) { Factor = 0 },
        ];
        var (before, events) = (senses.Save(), new List<SightEvent>());
        Repeat(120, () => events.AddRange(senses.Update(world, guards, targets, Dt)));
        Equal((events.Single().Change, events[0].Viewer, events[0].Target), (Change.Noticed, 1ul, 3ul));
        Equal(senses.Awareness(1, 3).LastKnown, new Vec3(0, 1, 8));
        senses.Restore(before);
        Equal(senses.Awareness(1, 3).LastKnown, null);

        using var flat = new World2();
        using var flatSenses = new Senses2();
        flatSenses.Update(flat, [new(1, sight, new Eye2((0, 0), (1, 0)))], [new(2, (3, 0)), new(3, (-3, 0))], Dt);
        That(flatSenses.Awareness(1, 2).IsInSight && !flatSenses.Awareness(1, 3).IsInSight);
    }

    public static void AFollowerRidesARailAndGoesBack()
    {
        using var rail = Rail.Polyline([(0, 0, 0), (0, 0, 3), (4, 0, 3)], Ends.Closed, Axes.Unity);
        using var progress = new Progress(1);
        Near(rail.Length, 12);
        Near(Math.Abs(rail.Rotation(1.5f).W), 1);
        var saved = progress.Save();
        Near(new Follower { Speed = 3 }.Step(rail, progress, (3, 0, 4), 1).Position, (1, 0, 3));
        progress.Restore(saved);
        Near(rail.Advance(progress, -2).Along, 11);
    }
}
