#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Surefoot
{
    public sealed partial class Crowd
    {
        // Native.crowd_character would give a handle, and this has the object.
        private readonly List<Character> members = new List<Character>();
        private ulong[] mapHandles = Array.Empty<ulong>();
        private Report[] reports = Array.Empty<Report>();

        /// <summary>The character at an index.</summary>
        public Character this[int index] => (uint)index < Count ? members[index] : throw new ArgumentOutOfRangeException(nameof(index));

        /// <summary>Makes a character at the end of the crowd.</summary>
        public Character Add(Config config, Vec3 position)
        {
            var character = new Character(Native.crowd_add(this, config, position)) { crowd = this };
            members.Add(character);
            return character;
        }

        /// <summary>
        /// Steps each character for <paramref name="dt"/> seconds by the wish at its index, and returns their reports. The
        /// next step overwrites the span.
        /// </summary>
        public unsafe ReadOnlySpan<Report> Step(World world, ReadOnlySpan<Wish> wishes, float dt)
        {
            var results = RoomFor(wishes.Length);
            fixed (Wish* wish = wishes)
            fixed (Report* report = results)
            {
                Native.Check(Native.surefoot_crowd_step(
                    HandleOf(this, "crowd"), HandleOf(world, nameof(world)), Native.Sized((SurefootWish*)wish),
                    (uint)wishes.Length, dt, Native.Sized((SurefootReport*)report)));
            }
            GC.KeepAlive(this);
            GC.KeepAlive(world);
            return results;
        }

        /// <summary>
        /// The same, by each character's motor and the input at its index. One whose input has
        /// <see cref="MotorInput.Bypass"/> steps by the wish at its index instead. If none has, there need be no wishes.
        /// </summary>
        public unsafe ReadOnlySpan<Report> StepMotors(World world, ReadOnlySpan<MotorInput> inputs, float dt, ReadOnlySpan<Wish> wishes = default)
        {
            if (!wishes.IsEmpty && wishes.Length != inputs.Length)
            {
                throw new SurefootException(ErrorKind.Invalid, $"there are {inputs.Length} inputs, but {wishes.Length} wishes");
            }
            var results = RoomFor(inputs.Length);
            fixed (MotorInput* input = inputs)
            fixed (Wish* wish = wishes)
            fixed (Report* report = results)
            {
                Native.Check(Native.surefoot_crowd_step_motors(
                    HandleOf(this, "crowd"), HandleOf(world, nameof(world)), Native.Sized((SurefootMotorInput*)input),
                    Native.Sized((SurefootWish*)wish), (uint)inputs.Length, dt, Native.Sized((SurefootReport*)report)));
            }
            GC.KeepAlive(this);
            GC.KeepAlive(world);
            return results;
        }

        /// <summary>
        /// Steps each character as its <see cref="Character.Agent"/> wants, and returns their reports: routes, avoidance and
        /// bodies in one call. The next step overwrites the span.
        /// </summary>
        public ReadOnlySpan<Report> Travel(World world, Map map, float dt) => Travel(world, MemoryMarshal.CreateReadOnlySpan(ref map, 1), dt);

        /// <summary>The same with a map for each size of body, or with none for agents that follow waypoints.</summary>
        public unsafe ReadOnlySpan<Report> Travel(World world, ReadOnlySpan<Map> maps, float dt)
        {
            Native.Grow(ref mapHandles, maps.Length);
            for (var index = 0; index < maps.Length; index++)
            {
                mapHandles[index] = HandleOf(maps[index], nameof(maps));
            }
            var results = RoomFor(members.Count);
            fixed (ulong* map = mapHandles)
            fixed (Report* report = results)
            {
                Native.Check(Native.surefoot_crowd_travel(
                    HandleOf(this, "crowd"), HandleOf(world, nameof(world)), map, (uint)maps.Length, dt,
                    Native.Sized((SurefootReport*)report), (uint)results.Length));
            }
            GC.KeepAlive(this);
            GC.KeepAlive(world);
            GC.KeepAlive(maps.IsEmpty ? null : maps[0]);
            return results;
        }

        /// <summary>Does to the list what the library does when a character is freed.</summary>
        internal void FillGap(int index)
        {
            members[index] = members[^1];
            members.RemoveAt(members.Count - 1);
        }

        private protected override void Free()
        {
            base.Free();
            members.ForEach(member => member.Forget());
            members.Clear();
        }

        private Span<Report> RoomFor(int count)
        {
            Native.Grow(ref reports, count);
            return reports.AsSpan(0, count);
        }
    }
}
