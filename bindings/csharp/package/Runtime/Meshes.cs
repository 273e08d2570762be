#nullable enable
using System;

namespace Surefoot
{
    public sealed partial class Mesh
    {
        /// <summary>From an engine's buffers, with three indices to a triangle.</summary>
        /// <typeparam name="TVertex">Any struct that begins with three floats, such as the engine's own vector.</typeparam>
        public static Mesh FromTriangles<TVertex>(ReadOnlySpan<TVertex> vertices, ReadOnlySpan<int> indices) where TVertex : unmanaged =>
            FromBuffers(vertices, indices, sizeof(int));

        /// <summary>The same, with indices of 16 bits.</summary>
        public static Mesh FromTriangles<TVertex>(ReadOnlySpan<TVertex> vertices, ReadOnlySpan<ushort> indices) where TVertex : unmanaged =>
            FromBuffers(vertices, indices, sizeof(ushort));

        /// <summary>The same, where every three vertices are a triangle.</summary>
        public static Mesh FromTriangles<TVertex>(ReadOnlySpan<TVertex> vertices) where TVertex : unmanaged =>
            FromBuffers(vertices, ReadOnlySpan<int>.Empty, 0);

        /// <summary>A box about the origin, with these whole lengths.</summary>
        public static Mesh Cuboid(Vec3 size) => new Mesh(Native.mesh_cuboid(size));

        /// <summary>A ball about the origin, with 3 to 1,024 sides around.</summary>
        public static Mesh Sphere(float radius, int sides) => new Mesh(Native.mesh_sphere(radius, (uint)sides));

        /// <summary>A capsule about the origin, along y. <paramref name="height"/> is from tip to tip.</summary>
        public static Mesh Capsule(float radius, float height, int sides) => new Mesh(Native.mesh_capsule(radius, height, (uint)sides));

        /// <summary>A cylinder about the origin, along y.</summary>
        public static Mesh Cylinder(float radius, float height, int sides) => new Mesh(Native.mesh_cylinder(radius, height, (uint)sides));

        /// <summary>The smallest convex shape around the points.</summary>
        public static Mesh ConvexHull(ReadOnlySpan<Vec3> points) => new Mesh(Native.mesh_convex_hull(points));

        /// <summary>Terrain from heights along y, row by row. Column i of row j is at x = i * spacing.X, z = j * spacing.Y.</summary>
        public static Mesh Heightfield(ReadOnlySpan<float> heights, int columns, Vec2 spacing) =>
            new Mesh(Native.mesh_heightfield(heights, (uint)columns, spacing));

        private static unsafe Mesh FromBuffers<TVertex, TIndex>(ReadOnlySpan<TVertex> vertices, ReadOnlySpan<TIndex> indices, uint indexSize)
            where TVertex : unmanaged
            where TIndex : unmanaged
        {
            ulong mesh;
            fixed (TVertex* firstVertex = vertices)
            fixed (TIndex* firstIndex = indices)
            {
                Native.Check(Native.surefoot_mesh_from_triangles(
                    firstVertex, (uint)vertices.Length, (uint)sizeof(TVertex), firstIndex, (uint)indices.Length, indexSize, &mesh));
            }
            return new Mesh(mesh);
        }
    }

    public sealed partial class Mesh2
    {
        /// <summary>From two points for each segment.</summary>
        public static Mesh2 FromSegments(ReadOnlySpan<Vec2> ends) => new Mesh2(Native.mesh2_from_segments(ends));

        /// <summary>An open chain of segments through two or more points.</summary>
        public static Mesh2 Polyline(ReadOnlySpan<Vec2> points) => new Mesh2(Native.mesh2_polyline(points));

        /// <summary>The closed outline through three or more corners.</summary>
        public static Mesh2 Polygon(ReadOnlySpan<Vec2> corners) => new Mesh2(Native.mesh2_polygon(corners));

        /// <summary>A box about the origin, with this whole width and height.</summary>
        public static Mesh2 Rectangle(Vec2 size) => new Mesh2(Native.mesh2_rectangle(size));

        /// <summary>A circle about the origin, with 3 to 1,024 sides.</summary>
        public static Mesh2 Circle(float radius, int sides) => new Mesh2(Native.mesh2_circle(radius, (uint)sides));
    }
}
