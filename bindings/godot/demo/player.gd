## Only the next line differs from a script for a CharacterBody3D.
extends SurefootBody3D

const SPEED := 5.0
const JUMP_SPEED := 4.5


func _physics_process(delta: float) -> void:
	var stick := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down") * SPEED
	velocity = Vector3(stick.x, velocity.y, stick.y)
	if not is_on_floor():
		velocity += get_gravity() * delta
	elif Input.is_action_just_pressed("ui_accept"):
		velocity.y = JUMP_SPEED
	move_and_slide()
