extends Resource
## Finishes a search as it is loaded, and notes the threads.

var searched_on := OS.get_thread_caller_id()
var told_on := 0


func _init() -> void:
	var search := PathGrid.from_text("..").begin_search(Vector2i.ZERO, Vector2i.RIGHT)
	search.finished.connect(_on_finished)
	search.finish()


func _on_finished(_route: PathRoute) -> void:
	told_on = OS.get_thread_caller_id()
