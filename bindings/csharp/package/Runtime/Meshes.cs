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
            return new Mesh(new NativeHandle(mesh));
        }
    }
}
