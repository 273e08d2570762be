#nullable enable
using System;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>A body that walks, with its transform at its feet. Its settings are read when it is enabled.</summary>
    [DisallowMultipleComponent]
    public sealed class SurefootCharacter : MonoBehaviour
    {
        private static ulong lastId;

        [Tooltip("Half the body's width.")] public float radius = 0.4f;
        [Tooltip("The whole body's height.")] public float height = 1.8f;
        [Tooltip("The highest step that it walks up or down.")] public float stepHeight = 0.35f;
        [Tooltip("The steepest ground that it walks on, in degrees."), Range(0, 85)] public float maxSlope = 45;
        [Tooltip("The layers that it collides with.")] public LayerMask layers = -1;
        [Tooltip("It is a wall to other solid characters.")] public bool solid = true;
        [Tooltip("At full stick, in units a second.")] public float speed = 6;
        [Tooltip("How high the feet get while the button is held.")] public float jumpHeight = 1.25f;
        [Tooltip("Its transform turns to where it goes.")] public bool turns = true;
        [Tooltip("The teams that it is in, one bit each, for sights to pick from.")] public int teams = 1;
        [Tooltip("How fast sights notice it: 1 is plain to see, and 0 cannot be seen. Read at every tick.")] public float visibility = 1;

        private readonly Vec3[] points = new Vec3[2];
        private SurefootLevel? level;
        private Character? body;
        private bool hasStarted;
        private Vec3 before, now;

        /// <summary>Where to go, in the world's axes, until it is changed. Length 1 is full speed.</summary>
        public Vector3 Stick { get; set; }

        /// <summary>The jump button is down.</summary>
        public bool Jump { get; set; }

        /// <summary>What happened in its last step.</summary>
        public Report Report { get; private set; }

        /// <summary>Its name among the level's senses.</summary>
        public ulong Id { get; } = NewId();

        /// <summary>The library's character, with its motor and its agent. It is a new one each time that this is enabled.</summary>
        public Character Body => body ?? Join();

        internal Target Target => new Target(Id, now) { Points = points, Teams = (uint)teams, Factor = visibility };

        /// <summary>Puts it somewhere else, at rest. Writing to its transform does not.</summary>
        public void Teleport(Vector3 feet)
        {
            Body.Teleport(feet);
            transform.position = before = now = feet;
        }

        internal static ulong NewId() => ++lastId;

        internal void BeforeStep() => Body.Agent.SetInput(new MotorInput(Stick) { Jump = Jump });

        internal void AfterStep(Report report)
        {
            (Report, before, now) = (report, now, report.Position);
            (points[0], points[1]) = (Vec3.UnitY * (0.9f * Body.Height), Vec3.UnitY * (0.5f * Body.Height));
            if (turns && report.Facing != Vec3.Zero)
            {
                transform.rotation = Axes.Unity.LookRotation(report.Facing);
            }
        }

        private Character Join()
        {
            if (!isActiveAndEnabled)
            {
                throw new InvalidOperationException($"{name} has no body while it is disabled");
            }
            level = SurefootLevel.Require(this);
            var filter = new Filter { Layers = (uint)layers.value };
            body = level.Join(this, new Config { Radius = radius, Height = height, StepHeight = stepHeight, MaxSlope = maxSlope, Solid = solid, Filter = filter });
            body.Motor.SetConfig(new MotorConfig { Speed = speed, JumpHeight = jumpHeight });
            body.Motor.Facing = transform.forward;
            before = now = transform.position;
            return body;
        }

        // The level may not be awake before Start.
        private void Start()
        {
            hasStarted = true;
            OnEnable();
        }

        private void OnEnable()
        {
            if (hasStarted && body == null)
            {
                Join();
            }
        }

        private void OnDisable()
        {
            if (body != null && level != null)
            {
                level.Leave(this);
            }
            body = null;
        }

        private void Update()
        {
            if (body != null)
            {
                transform.position = before.Lerp(now, Math.Min((float)(Time.timeAsDouble - Time.fixedTimeAsDouble) / Time.fixedDeltaTime, 1));
            }
        }
    }
}
