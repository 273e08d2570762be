#nullable enable
using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>Takes its character to a place by a route, and out of the way of others.</summary>
    [RequireComponent(typeof(SurefootCharacter)), DisallowMultipleComponent]
    public sealed class SurefootAgent : MonoBehaviour
    {
        [Tooltip("In units a second.")] public float speed = 4;
        [Tooltip("Those with a lower one make way for it.")] public int priority;
        [Tooltip("It chases this for as long as it is set.")] public Transform? chase;

        private SurefootCharacter? character;
        private Agent? mapped;

        /// <summary>How its errand is going. With none, it has arrived.</summary>
        public Status Status => Character.Body.Agent.Status;

        private SurefootCharacter Character => character != null ? character : character = GetComponent<SurefootCharacter>();

        /// <summary>Sends it to a place. The first time, that bakes the map for its size of body.</summary>
        public void GoTo(Vector3 place)
        {
            chase = null;
            Send(place);
        }

        /// <summary>Ends its errand or its chase.</summary>
        public void Stop()
        {
            chase = null;
            Character.Body.Agent.Stop();
        }

        private void Send(Vector3 place)
        {
            var agent = Character.Body.Agent;
            if (agent != mapped)
            {
                agent.SetMap(SurefootLevel.Require(this).MapIndex(Character.Body.Config()));
                mapped = agent;
            }
            agent.SetTraveller(new Traveller(speed));
            agent.SetPriority(priority);
            agent.GoTo(place);
        }

        private void FixedUpdate()
        {
            if (chase != null && Character.isActiveAndEnabled)
            {
                Send(chase.position);
            }
        }

        private void OnDisable()
        {
            if (mapped != null && Character.isActiveAndEnabled && SurefootLevel.Current != null)
            {
                Character.Body.Agent.Stop();
            }
        }
    }
}
