#nullable enable

namespace Surefoot
{
    /// <summary>A path of straight or curved pieces, measured and indexed once. Distances are lengths along it.</summary>
    public sealed partial class Rail : NativeObject
    {
        /// <summary>Its whole length; of a loop, once round.</summary>
        public float Length => Native.rail_length(this);

        /// <summary>The point at a distance from the start.</summary>
        public RailPoint At(float along) => new RailPoint(Native.rail_at(this, along));

        /// <summary>The point of the whole rail that is nearest to the target.</summary>
        public RailPoint Nearest(Vec3 target) => new RailPoint(Native.rail_nearest(this, target));

        /// <summary>
        /// The nearest point on the same branch as <paramref name="along"/>: it does not leap across a hairpin or a
        /// crossing.
        /// </summary>
        public RailPoint NearestOnBranch(float along, Vec3 target) => new RailPoint(Native.rail_nearest_on_branch(this, along, target));

        /// <summary>How far to travel from one place to another: negative for backward, and on a loop the short way round.</summary>
        public float ShortestWay(float from, float to) => Native.rail_shortest_way(this, from, to);

        /// <summary>
        /// Moves <paramref name="progress"/> by a distance, backward if that is negative, and tells where it then is.
        /// </summary>
        public RailPoint Advance(Progress progress, float distance) => new RailPoint(Native.rail_advance(this, progress, distance));
    }

    /// <summary>A point on a rail.</summary>
    public readonly struct RailPoint
    {
        private readonly SurefootRailPoint raw;

        internal RailPoint(SurefootRailPoint raw) => this.raw = raw;

        /// <summary>Where it is.</summary>
        public Vec3 Position => raw.position;

        /// <summary>The unit direction of the rail there; zero if the rail has no length.</summary>
        public Vec3 Tangent => raw.tangent;

        /// <summary>The distance from the start, measured on the rail.</summary>
        public float Along => raw.along;

        /// <summary>That distance as a share of the rail's length, 0 to 1.</summary>
        public float Share => raw.share;
    }
}
