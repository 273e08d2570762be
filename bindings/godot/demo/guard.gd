## Walks a beat, chases the player on sight, and looks where it last saw or heard them.
extends SurefootBody3D

const WALK := 1.8
const RUN := 3.8

@export var beat: PackedVector3Array

var _stops := 0

@onready var _agent: SurefootAgent3D = $Agent
@onready var _senses: SurefootSenses3D = $Senses


func _ready() -> void:
	_on_arrived()


func _on_noticed(target: Node3D) -> void:
	$Alarm.show()
	_agent.speed = RUN
	_agent.target = target


func _on_lost(target: Node3D) -> void:
	$Alarm.hide()
	_agent.go_to(_senses.get_last_known_position(target))


func _on_heard(_source: Node3D, place: Vector3) -> void:
	if not _agent.target:
		_agent.speed = RUN
		_agent.go_to(place)


func _on_arrived() -> void:
	if not _agent.target:
		_agent.speed = WALK
		_agent.go_to(beat[_stops % beat.size()])
		_stops += 1
