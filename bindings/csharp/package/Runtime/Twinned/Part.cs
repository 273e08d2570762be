#nullable enable

namespace Surefoot
{
    public sealed partial class Part
    {
        internal readonly Mesh mesh;

        /// <summary>A solid, fixed part in layer 1, where the mesh's own coordinates put it.</summary>
        public Part(Mesh mesh) => (raw, this.mesh) = (Native.part_default(), Native.NotNull(mesh, nameof(mesh)));

        /// <summary>The position of its pose.</summary>
        public Vec3 At { get => raw.pose.position; set => raw.pose.position = value; }
    }

    public sealed partial class World
    {
        /// <summary>Adds a part, in a time that does not depend on the size of its mesh.</summary>
        public PartId Add(Part part) => Native.world_add(this, Native.NotNull(part, nameof(part)).mesh, part);
    }
}
