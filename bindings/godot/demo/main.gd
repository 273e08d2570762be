extends Node3D

@onready var _player: SurefootBody3D = $Player
@onready var _start := _player.position


func _ready() -> void:
	_player.landed.connect(
		func(speed: float) -> void: SurefootSenses3D.make_noise(_player, 6 * speed)
	)


func _physics_process(_delta: float) -> void:
	if _player.position.y < -10:
		_player.position = _start
		_player.velocity = Vector3.ZERO


func _input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_focus_next"):
		$Debug.show_map = not $Debug.show_map
