#nullable enable
using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Unity's colliders as meshes, scaled as its physics scales them.</summary>
    internal static class Colliders
    {
        /// <summary>The sides around a sphere or a capsule. They stray from it by 0.5% of its radius.</summary>
        private const int Sides = 32;

        /// <summary>A part that lacks only its pose. The caller disposes of its mesh.</summary>
        internal static Part PartOf(Collider collider, out Mesh mesh)
        {
            Vec3 scale = collider.transform.lossyScale, size = scale.Abs();
            switch (collider)
            {
                case BoxCollider box:
                    return new Part(mesh = Mesh.Cuboid(box.size)) { Scale = scale };
                case SphereCollider sphere:
                    return new Part(mesh = Mesh.Sphere(sphere.radius * Math.Max(size.X, Math.Max(size.Y, size.Z)), Sides));
                case CapsuleCollider capsule:
                    var along = new[] { size.X, size.Y, size.Z };
                    var radius = capsule.radius * Math.Max(along[(capsule.direction + 1) % 3], along[(capsule.direction + 2) % 3]);
                    return new Part(mesh = Mesh.Capsule(radius, Math.Max(capsule.height * along[capsule.direction], 2 * radius), Sides));
                case MeshCollider solid when solid.sharedMesh != null && solid.sharedMesh.isReadable:
                    var vertices = Array.ConvertAll(solid.sharedMesh.vertices, vertex => (Vec3)vertex);
                    mesh = solid.convex ? Mesh.ConvexHull(vertices) : Mesh.FromTriangles<Vec3>(vertices, solid.sharedMesh.triangles);
                    return new Part(mesh) { Scale = scale };
                case MeshCollider _:
                    throw new NotSupportedException("its mesh is missing, or was imported without Read/Write");
                case TerrainCollider terrain when terrain.terrainData != null:
                    var (data, side) = (terrain.terrainData, terrain.terrainData.heightmapResolution);
                    var heights = new float[side * side];
                    Buffer.BlockCopy(data.GetHeights(0, 0, side, side), 0, heights, 0, sizeof(float) * heights.Length);
                    return new Part(mesh = Mesh.Heightfield(heights, side, (1, 1))) { Scale = data.heightmapScale };
                default:
                    throw new NotSupportedException($"a {collider.GetType().Name} has no shape that surefoot knows");
            }
        }

        internal static Pose PoseOf(Collider collider)
        {
            var transform = collider.transform;
            Quat rotation = transform.rotation;
            return collider switch
            {
                BoxCollider box => new Pose(transform.TransformPoint(box.center), rotation),
                SphereCollider sphere => new Pose(transform.TransformPoint(sphere.center), rotation),
                CapsuleCollider capsule when capsule.direction == 1 => new Pose(transform.TransformPoint(capsule.center), rotation),
                CapsuleCollider capsule => new Pose(
                    transform.TransformPoint(capsule.center), rotation * Quat.Between(Vec3.UnitY, capsule.direction == 0 ? Vec3.UnitX : Vec3.UnitZ)),
                // A terrain neither turns nor scales.
                TerrainCollider _ => Pose.At(transform.position),
                _ => new Pose(transform.position, rotation),
            };
        }
    }
}
