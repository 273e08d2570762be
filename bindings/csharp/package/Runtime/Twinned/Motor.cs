#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>Drives its character from a stick and a jump button: it speeds up, brakes, jumps and turns.</summary>
    public sealed class Motor
    {
        private readonly Character character;

        internal Motor(Character character) => this.character = character;

        /// <summary>The velocity that it is trying to move at, in lengths per second.</summary>
        public Vec3 Velocity => Native.motor_velocity(character);

        /// <summary>
        /// The unit direction that it faces: at first -z, or in 2D +x. Setting it, to any length but zero, turns it at
        /// once.
        /// </summary>
        public Vec3 Facing { get => Native.motor_facing(character); set => Native.motor_set_facing(character, value); }

        /// <summary>Steps the character by <paramref name="dt"/> seconds.</summary>
        public Report Step(World world, MotorInput input, float dt) => new Report(Native.motor_step(character, world, input.raw, dt));

        /// <summary>Replaces its velocity, and for <paramref name="stun"/> seconds lets it neither steer, brake nor jump.</summary>
        public void KnockBack(Vec3 velocity, float stun) => Native.motor_knock_back(character, velocity, stun);

        /// <summary>Changes its settings. Its frictions stay.</summary>
        public void SetConfig(MotorConfig config) => Native.motor_set_config(character, Native.NotNull(config, nameof(config)).raw);

        /// <summary>
        /// Multiplies its acceleration and braking on ground with this tag: about 0.1 for ice. Every other tag has 1.
        /// </summary>
        public void SetFriction(uint tag, float friction) => Native.motor_set_friction(character, tag, friction);

        /// <summary>A hash of its state that is the same on every machine, to compare runs by.</summary>
        public ulong Hash() => Native.motor_hash(character);

        /// <summary>All that it carries from step to step, without its settings, in a new array.</summary>
        public byte[] Save() => Native.motor_save(character);

        /// <summary>Writes its state, and returns the number of bytes.</summary>
        public int Save(Span<byte> buffer) => (int)Native.motor_save(character, buffer);

        /// <summary>Goes back to a saved state.</summary>
        public void Restore(ReadOnlySpan<byte> bytes) => Native.motor_restore(character, bytes);
    }

    /// <summary>The stick and the buttons in one step. The default is hands off.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct MotorInput : IEquatable<MotorInput>
    {
        internal SurefootMotorInput raw;

        /// <summary>With this stick, and no button down.</summary>
        public MotorInput(Vec3 stick) : this() => raw.stick = stick;

        /// <summary>Where to go, in the world's axes. Length 1 or more is full speed.</summary>
        public Vec3 Stick { readonly get => raw.stick; set => raw.stick = value; }

        /// <summary>The jump button is down. The motor notices the press and the release.</summary>
        public bool Jump { readonly get => raw.jump != 0; set => raw.jump = Native.Flag(value); }

        /// <summary>Fall through the one-way surface that it stands on.</summary>
        public bool DropThrough { readonly get => raw.drop_through != 0; set => raw.drop_through = Native.Flag(value); }

        /// <summary>Another full speed for this step, in lengths per second: to sprint or to creep.</summary>
        public float? Speed { readonly get => Native.Read(raw.speed, raw.has_speed); set => (raw.speed, raw.has_speed) = Native.Write(value); }

        /// <summary>Only in a crowd: the motor rests, and the character steps by its wish.</summary>
        public bool Bypass { readonly get => raw.bypass != 0; set => raw.bypass = Native.Flag(value); }

        /// <summary>Whether they are the same in every way.</summary>
        public static bool operator ==(MotorInput a, MotorInput b) => a.Equals(b);

        /// <summary>Whether they differ in any way.</summary>
        public static bool operator !=(MotorInput a, MotorInput b) => !a.Equals(b);

        /// <inheritdoc/>
        public readonly bool Equals(MotorInput other) => Values.Equals(other.Values);

        /// <inheritdoc/>
        public override readonly bool Equals(object? obj) => obj is MotorInput other && Equals(other);

        /// <inheritdoc/>
        public override readonly int GetHashCode() => Values.GetHashCode();

        /// <summary>All but the size, which calls set in place.</summary>
        private readonly (Vec3, bool, bool, float?, bool) Values => (Stick, Jump, DropThrough, Speed, Bypass);
    }
}
