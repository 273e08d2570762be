#nullable enable

namespace Surefoot
{
    public sealed partial class Axes
    {
        private bool isNamed;

        private static Axes Named(ulong constant) => new Axes(new NativeHandle(constant)) { isNamed = true };

        /// <summary>Disposing of a named set does nothing.</summary>
        private protected override void Free()
        {
            if (!isNamed)
            {
                base.Free();
            }
        }
    }
}
