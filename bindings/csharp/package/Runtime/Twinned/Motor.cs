#nullable enable

namespace Surefoot
{
    public sealed partial class Motor
    {
        /// <summary>
        /// The unit direction that it faces: at first -z, or in 2D +x. Setting it, to any length but zero, turns it at
        /// once.
        /// </summary>
        public Vec3 Facing { get => Native.motor_facing(whole); set => Native.motor_set_facing(whole, value); }
    }

    public partial struct MotorInput
    {
        /// <summary>With this stick, and no button down.</summary>
        public MotorInput(Vec3 stick) : this() => Stick = stick;
    }
}
