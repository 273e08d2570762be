#nullable enable
using System;

namespace Surefoot
{
    /// <summary>The handle of an object that has just been made, on its way to a constructor.</summary>
    internal readonly struct NativeHandle
    {
        internal NativeHandle(ulong bits) => Bits = bits;

        internal ulong Bits { get; }
    }

    /// <summary>
    /// Something in the native library's memory. Dispose frees it at once; otherwise the garbage collector does, late.
    /// Any use after that throws <see cref="ObjectDisposedException"/>.
    /// </summary>
    public abstract class NativeObject : IDisposable
    {
        private ulong handle;

        private protected NativeObject(NativeHandle made) => handle = made.Bits;

        /// <summary>Frees what was never disposed.</summary>
        ~NativeObject()
        {
            // A constructor may have thrown because the library is missing, and a throw here would end the process.
            if (handle != 0)
            {
                _ = Native.surefoot_free(handle);
            }
        }

        /// <summary>Frees it. A second call does nothing.</summary>
        public void Dispose()
        {
            if (handle != 0)
            {
                Free();
            }
            GC.SuppressFinalize(this);
        }

        /// <summary>Keep the object alive for as long as the library uses this.</summary>
        internal static ulong HandleOf(NativeObject? owner, string name)
        {
            var handle = Native.NotNull(owner, name).handle;
            return handle != 0 ? handle : throw new ObjectDisposedException(owner!.GetType().Name);
        }

        /// <summary>Marks it as freed, once the library has done that.</summary>
        internal void Forget() => handle = 0;

        private protected virtual void Free()
        {
            Native.Check(Native.surefoot_free(handle));
            Forget();
        }
    }
}
