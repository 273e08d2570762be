extends AnimatableBody3D


func _ready() -> void:
	var tween := create_tween().set_loops().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	for height: float in [3.9, 0.1]:
		tween.tween_interval(2)
		tween.tween_property(self, "position:y", height, 2.5).set_trans(Tween.TRANS_SINE)
