#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>How much of each clip to play: one to three positive weights that sum to 1.</summary>
    public readonly unsafe struct Weights
    {
        private readonly SurefootWeights raw;

        internal Weights(SurefootWeights raw) => this.raw = raw;

        /// <summary>How many clips play.</summary>
        public int Count => (int)raw.count;

        /// <summary>
        /// One of the clips that play, from 0 to below <see cref="Count"/>: its place among the samples, and its weight.
        /// </summary>
        public (int Clip, float Weight) this[int index] =>
            (uint)index < raw.count ? ((int)raw.clips[index], raw.weights[index]) : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>The weight of the clip at this place among the samples; 0 if it does not play.</summary>
        public float Get(int clip)
        {
            for (var index = 0; index < Count; index++)
            {
                if (this[index].Clip == clip)
                {
                    return this[index].Weight;
                }
            }
            return 0;
        }
    }

    /// <summary>A direction and a speed: a sample of a directional blend, or its smoothed input.</summary>
    public struct Motion
    {
        private SurefootMotion raw;

        /// <summary>From degrees, positive to the right, and lengths a second, 0 or more.</summary>
        public Motion(float direction, float speed) => raw = new SurefootMotion { direction = direction, speed = speed };

        /// <summary>Degrees, positive to the right.</summary>
        public readonly float Direction => raw.direction;

        /// <summary>Lengths a second.</summary>
        public readonly float Speed => raw.speed;

        /// <summary>
        /// Eases toward the real movement for <paramref name="dt"/> seconds at <paramref name="rate"/> a second, turning
        /// the short way.
        /// </summary>
        public void Follow(float? direction, float speed, float rate, float dt) =>
            Native.motion_follow(ref raw, Native.Direction(direction), speed, rate, dt);
    }

    /// <summary>Clips along one axis, or round a circle of angles.</summary>
    public sealed class LineBlend : NativeObject
    {
        /// <summary>Clips at these values, in any order. Past an end, that end's clip plays alone.</summary>
        public LineBlend(ReadOnlySpan<float> samples) : base(Native.line_blend_new(samples)) { }

        private LineBlend(ulong handle) : base(handle) { }

        /// <summary>Clips at these angles in degrees, in any order, blended across 180 too.</summary>
        public static LineBlend Angles(ReadOnlySpan<float> samples) => new LineBlend(Native.line_blend_angles(samples));

        /// <summary>The weights at a value.</summary>
        public Weights Weights(float value) => new Weights(Native.line_blend_weights(this, value));
    }

    /// <summary>Clips anywhere on two free axes.</summary>
    public sealed class PlaneBlend : NativeObject
    {
        /// <summary>Clips at these points. Give both axes a like scale.</summary>
        public PlaneBlend(ReadOnlySpan<Vec2> samples) : base(Native.plane_blend_new(samples)) { }

        /// <summary>The weights at a point.</summary>
        public Weights Weights(Vec2 point) => new Weights(Native.plane_blend_weights(this, point));
    }

    /// <summary>Clips by direction and speed: idle in the middle, and rings or any scatter around it.</summary>
    public sealed class DirectionalBlend : NativeObject
    {
        /// <summary>Clips that move so. The idle clip has speed 0 and any direction.</summary>
        public DirectionalBlend(ReadOnlySpan<Motion> samples)
            : base(Native.directional_blend_new(MemoryMarshal.Cast<Motion, SurefootMotion>(samples))) { }

        /// <summary>The weights for a direction in degrees, or null for standing still, and a speed in lengths a second.</summary>
        public Weights Weights(float? direction, float speed) => new Weights(Native.directional_blend_weights(this, Native.Direction(direction), speed));
    }
}
