#nullable enable
using System;

namespace Surefoot
{
    /// <summary>
    /// Everything that characters walk on and that blocks sight. Steps, looks and queries only read it, so many threads
    /// may make them at once.
    /// </summary>
    public sealed class World : NativeObject
    {
        /// <summary>An empty world.</summary>
        public World() : base(Native.world_new()) { }

        /// <summary>Adds a part, in a time that does not depend on the size of its mesh.</summary>
        public PartId Add(Part part) => new PartId(Native.world_add(this, Native.NotNull(part, nameof(part)).mesh, part.raw));

        /// <summary>Removes a part. Whoever stood on it falls.</summary>
        public void Remove(PartId part) => Native.world_remove(this, part.bits);

        /// <summary>
        /// Moves a part to a new pose. At their next step, characters on it are carried and those anywhere in its way are pushed.
        /// </summary>
        public void MovePart(PartId part, Pose pose) => Native.world_move_part(this, part.bits, pose.raw);

        /// <summary>Makes a part jump to a new pose. It leaves its riders behind and meets nobody on the way.</summary>
        public void TeleportPart(PartId part, Pose pose) => Native.world_teleport_part(this, part.bits, pose.raw);

        /// <summary>Where a part is.</summary>
        public Pose Pose(PartId part) => new Pose(Native.world_pose(this, part.bits));

        /// <summary>A part's key.</summary>
        public ulong Key(PartId part) => Native.world_key(this, part.bits);

        /// <summary>The part with this key, if there is one.</summary>
        public PartId? Find(ulong key) => PartId.OrNone(Native.world_find(this, key));

        /// <summary>A hash of every part as it is now. Peers whose hashes are equal get the same bits from the same steps.</summary>
        public ulong Hash() => Native.world_hash(this);

        /// <summary>The poses of the moving parts, in a new array.</summary>
        public byte[] SavePoses() => Native.world_save_poses(this);

        /// <summary>Writes the poses of the moving parts, and returns the number of bytes.</summary>
        public int SavePoses(Span<byte> buffer) => (int)Native.world_save_poses(this, buffer);

        /// <summary>Puts the moving parts back where they were, by their keys. Adding and removing are not undone.</summary>
        public void RestorePoses(ReadOnlySpan<byte> bytes) => Native.world_restore_poses(this, bytes);

        /// <summary>Whether no surface lies between two points.</summary>
        public bool IsClear(Vec3 from, Vec3 to, Filter filter = default) => Native.world_is_clear(this, from, to, filter.Raw) != 0;

        /// <summary>The first surface along a ray. The direction may have any length, and the distance may be infinite.</summary>
        public Hit? CastRay(Vec3 origin, Vec3 direction, float maxDistance, Filter filter = default) =>
            HitOrNone(Native.world_cast_ray(this, origin, direction, maxDistance, filter.Raw));

        /// <summary>The first surface that a moving capsule meets. One that starts in a surface hits it at distance 0.</summary>
        public Hit? CastCapsule(Capsule capsule, Vec3 direction, float maxDistance, Filter filter = default) =>
            HitOrNone(Native.world_cast_capsule(this, capsule.raw, direction, maxDistance, filter.Raw));

        /// <summary>The nearest point of any surface, at most <paramref name="maxDistance"/> away.</summary>
        public Hit? NearestPoint(Vec3 point, float maxDistance, Filter filter = default) =>
            HitOrNone(Native.world_nearest_point(this, point, maxDistance, filter.Raw));

        /// <summary>Whether no surface cuts into a capsule; touching is fine. Parts are hollow.</summary>
        public bool Fits(Capsule capsule, Filter filter = default) => Native.world_fits(this, capsule.raw, filter.Raw) != 0;

        /// <summary>Whether a point is in or on a closed part, which may be a trigger.</summary>
        public bool IsInside(Vec3 point, PartId part) => Native.world_is_inside(this, point, part.bits) != 0;

        private static Hit? HitOrNone(SurefootHit hit) => hit.part != 0 ? new Hit(hit) : (Hit?)null;
    }

    /// <summary>All points within a radius of a segment. With equal ends it is round.</summary>
    public readonly struct Capsule
    {
        internal readonly SurefootCapsule raw;

        /// <summary>Around the segment from <paramref name="a"/> to <paramref name="b"/>.</summary>
        public Capsule(Vec3 a, Vec3 b, float radius) => raw = new SurefootCapsule { a = a, b = b, radius = radius };
    }

    /// <summary>Where a query met the world.</summary>
    public readonly struct Hit
    {
        private readonly SurefootHit raw;

        internal Hit(SurefootHit raw) => this.raw = raw;

        /// <summary>How far the ray or shape went, or how far away the nearest point is.</summary>
        public float Distance => raw.distance;

        /// <summary>The part that was met.</summary>
        public PartId Part => new PartId(raw.part);

        /// <summary>The point on its surface.</summary>
        public Vec3 Point => raw.point;

        /// <summary>A unit vector from the surface toward the ray, shape or point.</summary>
        public Vec3 Normal => raw.normal;

        /// <summary>The triangle's or segment's place in its mesh.</summary>
        public int Piece => (int)raw.piece;

        /// <summary>The surface's tag.</summary>
        public uint Tag => raw.tag;
    }
}
