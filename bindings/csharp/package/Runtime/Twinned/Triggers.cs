#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>
    /// Tells when characters enter and leave triggers, at any speed. Keep one for each crowd, and one for each lone
    /// character.
    /// </summary>
    public sealed class Triggers : NativeObject
    {
        private SurefootTriggerEvent[] events = Array.Empty<SurefootTriggerEvent>();

        /// <summary>With nobody in any trigger.</summary>
        public Triggers() : base(Native.triggers_new()) { }

        /// <summary>
        /// Call it after each step of one character, under an id of the game's choosing. The next update overwrites the
        /// span.
        /// </summary>
        public ReadOnlySpan<TriggerEvent> Update(World world, Character character, ulong id)
        {
            Native.triggers_update(this, world, character, id);
            return Events();
        }

        /// <summary>The same for a crowd, with an id for each index. Whoever is no longer listed leaves all triggers.</summary>
        public ReadOnlySpan<TriggerEvent> Update(World world, Crowd crowd, ReadOnlySpan<ulong> ids)
        {
            Native.triggers_update_crowd(this, world, crowd, ids);
            return Events();
        }

        /// <summary>Who is in which trigger, in a new array.</summary>
        public byte[] Save() => Native.triggers_save(this);

        /// <summary>Writes who is in which trigger, and returns the number of bytes.</summary>
        public int Save(Span<byte> buffer) => (int)Native.triggers_save(this, buffer);

        /// <summary>Goes back to a saved state.</summary>
        public void Restore(ReadOnlySpan<byte> bytes) => Native.triggers_restore(this, bytes);

        private ReadOnlySpan<TriggerEvent> Events() => MemoryMarshal.Cast<SurefootTriggerEvent, TriggerEvent>(Native.triggers_events(this, ref events));
    }
}
