// Steps the crowd through the C# package: see ../README.md.
using System.Diagnostics;
using Surefoot;

using var file = new BinaryReader(File.OpenRead(args[0]));
var (triangles, characters, ticks, dt) = (file.ReadInt32(), file.ReadInt32(), file.ReadInt32(), file.ReadSingle());
Vec3 ReadVector() => new(file.ReadSingle(), file.ReadSingle(), file.ReadSingle());

using var level = Mesh.FromTriangles<Vec3>(Enumerable.Range(0, 3 * triangles).Select(_ => ReadVector()).ToArray());
using var world = new World();
world.Add(new Part(level));
using var crowd = new Crowd();
var config = new Config { Solid = args.Length > 1 };
var feet = Enumerable.Range(0, characters).Select(_ => ReadVector()).ToArray();
var members = feet.Select(start => crowd.Add(config, start)).ToArray();
using var map = config.Solid ? Map.Bake(world, config) : null;
for (var index = 0; map is not null && index < characters; index++)
{
    members[index].Agent.GoTo(feet[(index + characters / 2) % characters]);
}

// Compiles the call, which would otherwise be timed with the first tick.
using var rehearsal = new Crowd();
using var extra = rehearsal.Add(new Config(), default);
rehearsal.Step(world, new[] { Wish.Walk(default(Vec3)) }, dt);
if (map is not null)
{
    rehearsal.Travel(world, map, dt);
}

var (wishes, nanoseconds) = (new Wish[characters], new long[ticks]);
for (var tick = 0; tick < ticks; tick++)
{
    foreach (ref var wish in wishes.AsSpan())
    {
        wish = Wish.Walk(ReadVector()).Jump(file.ReadSingle());
    }
    var start = Stopwatch.GetTimestamp();
    _ = map is null ? crowd.Step(world, wishes, dt) : crowd.Travel(world, map, dt);
    nanoseconds[tick] = (long)((Stopwatch.GetTimestamp() - start) * 1e9 / Stopwatch.Frequency);
}
Console.WriteLine(string.Join('\n', nanoseconds));
Console.WriteLine($"{members.Aggregate(0ul, (hash, member) => hash ^ member.Hash()):x16}");
