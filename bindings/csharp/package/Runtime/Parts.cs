#nullable enable
using System;

namespace Surefoot
{
    /// <summary>Names a part of one world.</summary>
    public readonly struct PartId : IEquatable<PartId>
    {
        internal readonly ulong bits;

        internal PartId(ulong bits) => this.bits = bits;

        /// <summary>Whether they name the same part.</summary>
        public static bool operator ==(PartId a, PartId b) => a.bits == b.bits;

        /// <summary>Whether they name different parts.</summary>
        public static bool operator !=(PartId a, PartId b) => a.bits != b.bits;

        /// <inheritdoc/>
        public bool Equals(PartId other) => this == other;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is PartId other && this == other;

        /// <inheritdoc/>
        public override int GetHashCode() => bits.GetHashCode();

        internal static PartId? OrNone(ulong bits) => bits != 0 ? new PartId(bits) : (PartId?)null;
    }

    /// <summary>Which parts to take notice of. The default is all.</summary>
    public struct Filter
    {
        private uint skippedLayers;

        internal Filter(SurefootFilter raw) => (skippedLayers, Ignoring) = (~raw.layers, PartId.OrNone(raw.ignoring));

        /// <summary>The parts in any of these layers, one bit each.</summary>
        public uint Layers { readonly get => ~skippedLayers; set => skippedLayers = ~value; }

        /// <summary>A part to leave out.</summary>
        public PartId? Ignoring { get; set; }

        internal readonly SurefootFilter raw => new SurefootFilter { layers = Layers, ignoring = Ignoring?.bits ?? 0 };
    }

    public partial struct Pose
    {
        /// <summary>At a position, and not turned.</summary>
        public static Pose At(Vec3 position) => new Pose(position, Quat.Identity);
    }

    public partial struct Pose2
    {
        /// <summary>At a position, and not turned.</summary>
        public static Pose2 At(Vec2 position) => new Pose2(position, 0);
    }
}
