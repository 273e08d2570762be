#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    internal static unsafe partial class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        private const string LibraryName = "__Internal";
#else
        private const string LibraryName = "surefoot_c";
#endif

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern byte* surefoot_last_error();

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern byte* surefoot_version();

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern uint surefoot_simulation_version();

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern uint surefoot_save_version();

        [DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
        internal static extern int surefoot_free(ulong handle);

        internal static void Check(int result, bool mayNotFit = false)
        {
            if (result != OK && !(mayNotFit && result == ERROR_TOO_SMALL))
            {
                throw new SurefootException((ErrorKind)result, Text(surefoot_last_error()));
            }
        }

        internal static string Text(byte* utf8) => Marshal.PtrToStringUTF8((IntPtr)utf8) ?? "";

        /// <summary>
        /// Sets the size that a struct, or the first of an array, begins with. No public member shows that field, so it is
        /// set in place even in a caller's read-only span, which spares a copy.
        /// </summary>
        internal static T* Sized<T>(T* first) where T : unmanaged
        {
            if (first != null)
            {
                *(uint*)first = (uint)sizeof(T);
            }
            return first;
        }

        /// <summary>Makes room, with some to spare, and tells whether it had to.</summary>
        internal static bool Grow<T>(ref T[] array, int length)
        {
            if (length <= array.Length)
            {
                return false;
            }
            Array.Resize(ref array, Math.Max(length, 2 * array.Length));
            return true;
        }

        /// <summary>This thread's room for a list that is about to be copied.</summary>
        internal static ref T[] Scratch<T>()
        {
            Kept<T>.array ??= new T[64];
            return ref Kept<T>.array!;
        }

        internal static uint Flag(bool yes) => yes ? 1u : 0u;

        internal static T? Read<T>(T value, uint flag) where T : struct => flag != 0 ? value : (T?)null;

        internal static (T, uint) Write<T>(T? value) where T : struct => (value.GetValueOrDefault(), Flag(value.HasValue));

        internal static float? Degrees(SurefootAngle angle) => Read(angle.degrees, angle.is_defined);

        internal static SurefootAngle Direction(float? degrees) =>
            new SurefootAngle { degrees = degrees.GetValueOrDefault(), is_defined = Flag(degrees.HasValue) };

        internal static T NotNull<T>(T? argument, string name) where T : class => argument ?? throw new ArgumentNullException(name);

        private static class Kept<T>
        {
            [ThreadStatic]
            internal static T[]? array;
        }
    }
}
