#nullable enable
using System;

namespace Surefoot
{
    /// <summary>How much of each clip to play: one to three positive weights that sum to 1.</summary>
    public readonly unsafe struct Weights
    {
        internal readonly SurefootWeights raw;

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
}
