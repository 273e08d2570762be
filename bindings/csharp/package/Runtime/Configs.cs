#nullable enable

namespace Surefoot
{
    /// <summary>A character's size and abilities, in 3D or 2D. A character takes a copy.</summary>
    public sealed class Config
    {
        internal SurefootConfig raw;

        /// <summary>A person, in metres.</summary>
        public Config() : this(Native.config_in_units(1)) { }

        private Config(SurefootConfig raw) => this.raw = raw;

        /// <summary>A person, in any unit of length: 100 for centimetres.</summary>
        public static Config InUnits(float perMetre) => new Config(Native.config_in_units(perMetre));

        /// <summary>A box for a 2D platformer whose tiles are <paramref name="tileSize"/> wide.</summary>
        public static Config Platformer(float tileSize) => new Config(Native.config_platformer(tileSize));

        /// <summary>A circle or ball for a game seen from above, placed by its centre. Every wall blocks it.</summary>
        public static Config TopDown(float radius) => new Config(Native.config_top_down(radius));

        /// <summary>Half the body's width, from 0.0001 to 1,000,000.</summary>
        public float Radius { get => raw.radius; set => raw.radius = value; }

        /// <summary>The whole body's height, from twice its (corner) radius to 1,000 times its radius.</summary>
        public float Height { get => raw.height; set => raw.height = value; }

        /// <summary>In 2D only: from 0 (a box) to the radius. Null is a capsule.</summary>
        public float? CornerRadius
        {
            get => Native.Read(raw.corner_radius, raw.has_corner_radius);
            set => (raw.corner_radius, raw.has_corner_radius) = Native.Write(value);
        }

        /// <summary>The steepest ground that it walks on, in degrees from 0 to 85.</summary>
        public float MaxSlope { get => raw.max_slope; set => raw.max_slope = value; }

        /// <summary>The highest step that it walks up or down, 0 or more.</summary>
        public float StepHeight { get => raw.step_height; set => raw.step_height = value; }

        /// <summary>Lengths per second squared, 0 or more.</summary>
        public float Gravity { get => raw.gravity; set => raw.gravity = value; }

        /// <summary>It does not walk off a drop higher than this, 0 or more. Null is no limit.</summary>
        public float? MaxDrop
        {
            get => Native.Read(raw.max_drop, raw.has_max_drop);
            set => (raw.max_drop, raw.has_max_drop) = Native.Write(value);
        }

        /// <summary>How far it is shifted so that a jump clears a ceiling's corner, from 0 to the radius.</summary>
        public float CornerNudge { get => raw.corner_nudge; set => raw.corner_nudge = value; }

        /// <summary>It stays level up to the very edge of a ledge.</summary>
        public bool FlatFoot { get => raw.flat_foot != 0; set => raw.flat_foot = Native.Flag(value); }

        /// <summary>Walking speed is measured along the surface, not on the ground plan.</summary>
        public bool SpeedAlongSlope { get => raw.speed_along_slope != 0; set => raw.speed_along_slope = Native.Flag(value); }

        /// <summary>It is a wall to the other solid characters of its crowd.</summary>
        public bool Solid { get => raw.solid != 0; set => raw.solid = Native.Flag(value); }

        /// <summary>The parts that it collides with.</summary>
        public Filter Filter
        {
            get => new Filter { Layers = raw.layers, Ignoring = PartId.OrNone(raw.ignoring) };
            set => (raw.layers, raw.ignoring) = (value.Layers, value.Raw.ignoring);
        }
    }

    /// <summary>How a motor feels, in 3D or 2D. Every number is 0 or more. A motor takes a copy.</summary>
    public sealed class MotorConfig
    {
        internal SurefootMotorConfig raw;

        /// <summary>A brisk person, in metres: what a new character's motor has.</summary>
        public MotorConfig() : this(1) { }

        private MotorConfig(float perMetre) => raw = Native.motor_config_in_units(perMetre);

        /// <summary>A brisk person, in any unit of length: 100 for centimetres.</summary>
        public static MotorConfig InUnits(float perMetre) => new MotorConfig(perMetre);

        /// <summary>At full stick, in lengths per second.</summary>
        public float Speed { get => raw.speed; set => raw.speed = value; }

        /// <summary>Lengths per second squared. Infinity is at once.</summary>
        public float Acceleration { get => raw.acceleration; set => raw.acceleration = value; }

        /// <summary>Lengths per second squared. Infinity is at once.</summary>
        public float Braking { get => raw.braking; set => raw.braking = value; }

        /// <summary>The share of its acceleration and braking that it has off the ground, up to 1.</summary>
        public float AirControl { get => raw.air_control; set => raw.air_control = value; }

        /// <summary>How high the feet get while the button is held.</summary>
        public float JumpHeight { get => raw.jump_height; set => raw.jump_height = value; }

        /// <summary>How much higher a jump gets, at most, once the button is let go.</summary>
        public float ShortJumpHeight { get => raw.short_jump_height; set => raw.short_jump_height = value; }

        /// <summary>For how many seconds after walking off a ledge it can still jump.</summary>
        public float GraceTime { get => raw.grace_time; set => raw.grace_time = value; }

        /// <summary>For how many seconds a press in the air waits for the ground.</summary>
        public float BufferTime { get => raw.buffer_time; set => raw.buffer_time = value; }

        /// <summary>Degrees per second. Infinity is at once.</summary>
        public float TurnSpeed { get => raw.turn_speed; set => raw.turn_speed = value; }
    }
}
