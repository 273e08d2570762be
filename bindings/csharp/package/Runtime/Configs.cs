#nullable enable

namespace Surefoot
{
    public sealed partial class Config
    {
        /// <summary>The parts that it collides with.</summary>
        public Filter Filter
        {
            get => new Filter { Layers = raw.layers, Ignoring = PartId.OrNone(raw.ignoring) };
            set => (raw.layers, raw.ignoring) = (value.Layers, value.raw.ignoring);
        }
    }
}
