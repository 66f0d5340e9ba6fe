extends SceneTree
## The library loads and unloads cleanly in a game that never uses it.


func _initialize() -> void:
	quit()
