#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>
    /// Makes a world of the colliders on and below its object, and steps all characters, agents and sights after the game's
    /// own FixedUpdate. A scene has one.
    /// </summary>
    [DefaultExecutionOrder(100), DisallowMultipleComponent]
    public sealed class SurefootLevel : MonoBehaviour
    {
        private readonly List<Piece> pieces = new List<Piece>();
        private readonly List<SurefootCharacter> characters = new List<SurefootCharacter>();
        private readonly List<SurefootSight> sights = new List<SurefootSight>();
        private readonly Dictionary<(float, float, float, float, uint), int> mapIndices = new Dictionary<(float, float, float, float, uint), int>();
        private Map[] maps = Array.Empty<Map>();
        private Viewer[] viewers = Array.Empty<Viewer>();
        private Target[] targets = Array.Empty<Target>();

        /// <summary>The level that components join, from its Awake until it is destroyed.</summary>
        public static SurefootLevel? Current { get; private set; }

        /// <summary>For queries, and for parts of your own.</summary>
        public World World { get; private set; } = null!;

        /// <summary>All characters, for rays at them.</summary>
        public Crowd Crowd { get; private set; } = null!;

        /// <summary>What the sights know, by the ids of the components.</summary>
        public Senses Senses { get; private set; } = null!;

        /// <summary>Takes in a collider that has come since Awake. Its part follows its transform, but for a change of scale.</summary>
        public void Add(Collider collider)
        {
            if (collider.GetComponentInParent<SurefootCharacter>(true) == null && !pieces.Exists(piece => piece.Collider == collider))
            {
                pieces.Add(new Piece(collider));
            }
        }

        /// <summary>For a transform that has jumped: the parts on and below it go there at once, with no riders and no sweep.</summary>
        public void Teleport(Transform jumped)
        {
            foreach (var piece in pieces)
            {
                if (piece.Collider != null && piece.Collider.transform.IsChildOf(jumped))
                {
                    piece.Follow(World, jumps: true);
                }
            }
        }

        /// <summary>The collider of a part, as in a hit or a report.</summary>
        public Collider? ColliderOf(PartId part) => pieces.Find(piece => piece.Part == part)?.Collider;

        /// <summary>The map for a character's size of body, which is baked when it is first asked for.</summary>
        public Map MapOf(SurefootCharacter character)
        {
            var index = MapIndex(character.Body.Config());
            return maps[index];
        }

        internal static SurefootLevel Require(Component asker) =>
            Current != null ? Current : throw new InvalidOperationException($"{asker.name} needs a SurefootLevel in the scene");

        internal int MapIndex(Config body)
        {
            var kind = (body.Radius, body.Height, body.StepHeight, body.MaxSlope, body.Filter.Layers);
            if (!mapIndices.TryGetValue(kind, out var index))
            {
                var map = Map.Bake(World, body);
                Array.Resize(ref maps, maps.Length + 1);
                maps[mapIndices[kind] = index = maps.Length - 1] = map;
            }
            return index;
        }

        internal Character Join(SurefootCharacter character, Config config)
        {
            var body = Crowd.Add(config, character.transform.position);
            characters.Add(character);
            return body;
        }

        /// <summary>As in the crowd, the last takes its index.</summary>
        internal void Leave(SurefootCharacter character)
        {
            characters[Crowd.IndexOf(character.Body)] = characters[characters.Count - 1];
            characters.RemoveAt(characters.Count - 1);
            character.Body.Dispose();
        }

        internal void Join(SurefootSight sight) => sights.Add(sight);

        internal void Leave(SurefootSight sight) => sights.Remove(sight);

        private void Awake()
        {
            (World, Crowd, Senses, Current) = (new World(), new Crowd(), new Senses(), this);
            foreach (var collider in GetComponentsInChildren<Collider>(true))
            {
                if (collider.GetComponentInParent<SurefootCharacter>(true) == null)
                {
                    pieces.Add(new Piece(collider));
                }
            }
            FollowColliders();
        }

        private void FixedUpdate()
        {
            FollowColliders();
            foreach (var map in maps)
            {
                map.Update(World);
            }
            characters.ForEach(character => character.BeforeStep());
            var reports = Crowd.Travel(World, maps, Time.fixedDeltaTime);
            for (var index = 0; index < reports.Length; index++)
            {
                characters[index].AfterStep(reports[index]);
            }
            Look();
        }

        private void OnDestroy()
        {
            Current = Current == this ? null : Current;
            Array.ForEach(maps, map => map.Dispose());
            Senses.Dispose();
            Crowd.Dispose();
            World.Dispose();
        }

        private void FollowColliders()
        {
            foreach (var piece in pieces)
            {
                piece.Follow(World);
            }
            pieces.RemoveAll(piece => piece.Collider == null || piece.IsRefused);
        }

        private void Look()
        {
            Array.Resize(ref viewers, sights.Count);
            Array.Resize(ref targets, characters.Count);
            for (var index = 0; index < viewers.Length; index++)
            {
                viewers[index] = sights[index].Viewer;
            }
            for (var index = 0; index < targets.Length; index++)
            {
                targets[index] = characters[index].Target;
            }
            foreach (var change in Senses.Update(World, viewers, targets, Time.fixedDeltaTime))
            {
                Tell(change);
            }
        }

        /// <summary>A listener may have destroyed either since.</summary>
        private void Tell(SightEvent change)
        {
            var (sight, target) = (sights.Find(one => one.Id == change.Viewer), characters.Find(one => one.Id == change.Target));
            if (sight != null && target != null)
            {
                sight.Tell(change.Change, target);
            }
        }

        /// <summary>A collider, and its part while it is enabled.</summary>
        private sealed class Piece
        {
            private Pose pose;

            internal Piece(Collider collider) => Collider = collider;

            internal Collider Collider { get; }

            internal PartId? Part { get; private set; }

            internal bool IsRefused { get; private set; }

            internal void Follow(World world, bool jumps = false)
            {
                if (Collider == null || !Collider.enabled || !Collider.gameObject.activeInHierarchy)
                {
                    if (Part is { } gone)
                    {
                        world.Remove(gone);
                    }
                    Part = null;
                    return;
                }
                try
                {
                    var now = Colliders.PoseOf(Collider);
                    if (Part is { } part && now != pose)
                    {
                        if (jumps)
                        {
                            world.TeleportPart(part, now);
                        }
                        else
                        {
                            world.MovePart(part, now);
                        }
                    }
                    pose = now;
                    Part ??= Add(world);
                }
                catch (Exception error) when (error is SurefootException || error is NotSupportedException)
                {
                    Debug.LogError($"surefoot no longer follows {Collider.name}: {error.Message}", Collider);
                    IsRefused = true;
                }
            }

            private PartId Add(World world)
            {
                var part = Colliders.PartOf(Collider, out var mesh);
                using (mesh)
                {
                    (part.Pose, part.Layers, part.Trigger) = (pose, 1u << Collider.gameObject.layer, Collider.isTrigger);
                    return world.Add(part);
                }
            }
        }
    }
}
