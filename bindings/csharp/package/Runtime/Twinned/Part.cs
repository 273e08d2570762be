#nullable enable
using System;

namespace Surefoot
{
    /// <summary>
    /// A shape of triangles, or in 2D of segments. Every surface is two-sided; seams, slivers and any winding are fine.
    /// It copies its arrays. Many parts can share it, and it may be disposed once they are added.
    /// </summary>
    public sealed partial class Mesh : NativeObject
    {
        private Mesh(ulong handle) : base(handle) { }

        /// <summary>The number of its triangles or segments.</summary>
        public int Count => (int)Native.mesh_len(this);

        /// <summary>
        /// Sets one tag for its whole surface, in the parts that are added from now on. Reports and hits give it back.
        /// </summary>
        public void SetTag(uint tag) => Native.mesh_set_tag(this, tag);

        /// <summary>Sets a tag for each of its triangles or segments, in the parts that are added from now on.</summary>
        public void SetTags(ReadOnlySpan<uint> tags) => Native.mesh_set_tags(this, tags);
    }

    /// <summary>A position and a rotation.</summary>
    public readonly partial struct Pose
    {
        internal readonly SurefootPose raw;

        internal Pose(SurefootPose raw) => this.raw = raw;

        /// <summary>Where it is.</summary>
        public Vec3 Position => raw.position;
    }

    /// <summary>How to place a mesh in a world: it is scaled, then turned, then moved. The world takes a copy.</summary>
    public sealed class Part
    {
        internal readonly Mesh mesh;
        internal SurefootPart raw = Native.part_default();

        /// <summary>A solid, fixed part in layer 1, where the mesh's own coordinates put it.</summary>
        public Part(Mesh mesh) => this.mesh = Native.NotNull(mesh, nameof(mesh));

        /// <summary>Where it is, and how it is turned.</summary>
        public Pose Pose { get => new Pose(raw.pose); set => raw.pose = value.raw; }

        /// <summary>The position of its pose.</summary>
        public Vec3 At { get => raw.pose.position; set => raw.pose.position = value; }

        /// <summary>Factors along the mesh's own axes; 1 by default. A negative one mirrors.</summary>
        public Vec3 Scale { get => raw.scale; set => raw.scale = value; }

        /// <summary>The layers that it is in, one bit each.</summary>
        public uint Layers { get => raw.layers; set => raw.layers = value; }

        /// <summary>
        /// Its name, unique in its world and the same on every machine; saved states refer to parts by key. If null, the
        /// key comes from the mesh and the first pose.
        /// </summary>
        public ulong? Key { get => Native.Read(raw.key, raw.has_key); set => (raw.key, raw.has_key) = Native.Write(value); }

        /// <summary>It stops only those who come down on it.</summary>
        public bool OneWay { get => raw.one_way != 0; set => raw.one_way = Native.Flag(value); }

        /// <summary>It will move. Only moving parts carry and crush.</summary>
        public bool Moving { get => raw.moving != 0; set => raw.moving = Native.Flag(value); }

        /// <summary>It blocks nothing, and only tells who enters and leaves.</summary>
        public bool Trigger { get => raw.trigger != 0; set => raw.trigger = Native.Flag(value); }
    }
}
