// Plays the components through the engine's order of calls, with the manual's guard.
using System;
using System.Linq;
using Surefoot.Unity;
using UnityEngine;
using Vec3 = Surefoot.Vec3;

var level = new GameObject().AddComponent<SurefootLevel>();
T Place<T>(Vec3 position, Vec3? scale = null) where T : Component, new()
{
    var one = new GameObject().AddComponent<T>();
    (one.transform.parent, one.transform.position, one.transform.lossyScale) = (level.transform, position, scale ?? (1, 1, 1));
    return one;
}
void Send(string message)
{
    foreach (var one in GameObject.all.OfType<MonoBehaviour>().Where(one => one.enabled).OrderBy(one => one is SurefootLevel))
    {
        one.SendMessage(message);
    }
}
void Run(int ticks)
{
    for (var tick = 0; tick < ticks; tick++)
    {
        Send("FixedUpdate");
        Send("Update");
    }
}
void That(bool holds, string claim) => Console.WriteLine(holds ? $"ok      {claim}" : throw new InvalidOperationException($"not so: {claim}"));
bool TopIs(float x, float z, float? height) =>
    level.World.CastRay((x, 50, z), -Vec3.UnitY, 99) is { } hit ? Math.Abs(hit.Point.Y - (height ?? 99)) < 0.03f : height is null;

var floor = Place<BoxCollider>((0, 0, 0), (12, 1, 24));
floor.center = new Vector3(0, -0.5f, 0);
Place<BoxCollider>((-3.5f, 1.5f, 0), (5, 3, 1));
Place<BoxCollider>((3.5f, 1.5f, 0), (5, 3, 1));
var ball = Place<SphereCollider>((20, 0, 0), (1, 2, 4));
Place<CapsuleCollider>((30, 0, 0), (4, 1, 2)).direction = 0;
Place<TerrainCollider>((40, 1, 0)).terrainData = new TerrainData();
var corners = new[] { new Vector3(-1, 1, -1), new Vector3(1, 1, -1), new Vector3(0, 1, 1) };
Place<MeshCollider>((50, 0, 0), (1, 3, 1)).sharedMesh = new Mesh { vertices = corners, triangles = new[] { 0, 1, 2 } };
Place<MeshCollider>((60, 0, 0)).sharedMesh = new Mesh { isReadable = false };
var (extra, player, guard) = (Place<SurefootCharacter>((4, 0, -9)), Place<SurefootCharacter>((0, 0, 4)), Place<SurefootCharacter>((0, 0, -5)));
player.gameObject.AddComponent<CapsuleCollider>();
guard.gameObject.AddComponent<SurefootAgent>();
guard.gameObject.AddComponent<SurefootSight>();
guard.gameObject.AddComponent<Guard>();
Send("OnEnable");
Send("Awake");
Send("Start");

That(TopIs(0, 4, 0) && TopIs(20, 0, 2) && TopIs(32.5f, 0, 1) && TopIs(41, 1, 3) && TopIs(50, 0, 3), "each kind of collider is where Unity has it");
That(Debug.errors.Count == 1 && $"{Debug.errors[0]}".Contains("Read/Write"), "a mesh that cannot be read is told of");
ball.transform.position = new Vector3(20, 1, 0);
Run(1);
That(TopIs(20, 0, 3), "a part follows its collider");
floor.transform.position = new Vector3(0, 0, 1);
level.Teleport(floor.transform);
Run(1);
That(TopIs(0, 12.5f, 0) && Math.Abs(player.Report.Position.Z - 4) < 0.01f, "a part that is teleported takes nobody along");
(ball.enabled, extra.enabled) = (false, false);
extra.SendMessage("OnDisable");
Run(100);
That(TopIs(20, 0, null) && level.Crowd.Count == 2, "what is disabled leaves");
player.Stick = new Vector3(1, 0, 0);
Run(40);
player.Stick = default;
Run(400);
That(player.transform.position.x > 3 && ((Vec3)guard.transform.position).Distance(player.transform.position) < 1.5f, "the guard chases through the door");
Send("OnDisable");
Send("OnDestroy");
