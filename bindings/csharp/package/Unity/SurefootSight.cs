#nullable enable
using UnityEngine;
using UnityEngine.Events;

namespace Surefoot.Unity
{
    /// <summary>Looks along its transform's forward for characters. Its range, view and layers are read when it is enabled.</summary>
    [DisallowMultipleComponent]
    public sealed class SurefootSight : MonoBehaviour
    {
        [Tooltip("How far it sees, in units.")] public float range = 20;
        [Tooltip("The full angle of its view, in degrees."), Range(0, 360)] public float fieldOfView = 120;
        [Tooltip("Where it looks from, in its transform's space.")] public Vector3 eye = new Vector3(0, 1.6f, 0);
        [Tooltip("The layers that block it.")] public LayerMask layers = -1;
        [Tooltip("The teams that it looks for, one bit each.")] public int watching = -1;
        [Tooltip("A character is in sight, and it has become sure of that.")] public UnityEvent<SurefootCharacter> noticed = new UnityEvent<SurefootCharacter>();
        [Tooltip("One that was noticed has gone out of sight.")] public UnityEvent<SurefootCharacter> lost = new UnityEvent<SurefootCharacter>();
        [Tooltip("The memory of where one was has run out.")] public UnityEvent<SurefootCharacter> forgotten = new UnityEvent<SurefootCharacter>();

        private SurefootLevel? level;
        private Sight? sight;
        private bool hasStarted;

        /// <summary>Its name among the level's senses: that of its character, if it is on or below one, so that it does not see itself.</summary>
        public ulong Id { get; private set; }

        internal Viewer Viewer => new Viewer(Id, sight!, new Eye(transform.TransformPoint(eye), transform.forward)) { Watching = (uint)watching };

        /// <summary>What it knows of a character, which may be nothing.</summary>
        public Awareness AwarenessOf(SurefootCharacter target) => SurefootLevel.Require(this).Senses.Awareness(Id, target.Id);

        internal void Tell(Change change, SurefootCharacter target) =>
            (change == Change.Noticed ? noticed : change == Change.Lost ? lost : forgotten).Invoke(target);

        // The level may not be awake before Start.
        private void Start()
        {
            var owner = GetComponentInParent<SurefootCharacter>(true);
            (Id, hasStarted) = (owner != null ? owner.Id : SurefootCharacter.NewId(), true);
            OnEnable();
        }

        private void OnEnable()
        {
            if (hasStarted)
            {
                level = SurefootLevel.Require(this);
                sight = Sight.FromZones(new Zone(Fov.Round(fieldOfView), range));
                sight.SetFilter(new Filter { Layers = (uint)layers.value });
                level.Join(this);
            }
        }

        private void OnDisable()
        {
            if (level != null)
            {
                level.Leave(this);
            }
            sight?.Dispose();
        }
    }
}
