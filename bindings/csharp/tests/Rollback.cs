namespace Surefoot.Tests;

internal static class RollbackTests
{
    public static void ASnapshotRollsBackAllMembersAndTheGamesOwnData()
    {
        using var world = Room();
        using var crowd = new Crowd();
        using var hero = new Character(new Config(), (0, 0, 2));
        using var simulation = new Simulation();
        using var now = new Snapshot();
        var guard = crowd.Add(new Config(), default);
        var attention = new Attention();
        var tick = 0;
        simulation.Add(world, crowd, hero, attention);
        ulong Play(int ticks)
        {
            Repeat(ticks, () =>
            {
                hero.Motor.Step(world, new MotorInput(-Vec3.UnitX) { Jump = ++tick > 40 }, Dt);
                guard.Agent.Follow([hero.Position], Ends.Open);
                crowd.Travel(world, Array.Empty<Map>(), Dt);
                attention.Hear(hero.Position, 0.01f);
            });
            now.Save(simulation, BitConverter.GetBytes(tick));
            return now.Hash();
        }

        var before = Play(30);
        using var saved = Snapshot.FromBytes(now.ToBytes());
        var after = Play(30);
        That(before != after);
        tick = BitConverter.ToInt32(saved.Restore(simulation));
        Equal((tick, Play(0), Play(30)), (30, before, after));

        Refused(ErrorKind.Invalid, "its crowd", () => simulation.Add(guard));
        var place = hero.Position;
        attention.Dispose();
        Refused(ErrorKind.Stale, "members[3]", () => saved.Restore(simulation));
        Equal(hero.Position, place);
    }
}
