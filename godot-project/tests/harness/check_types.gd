extends SceneTree
## Compiles every script of the project, so that the engine prints each one's errors.


func _initialize() -> void:
	print("%d scripts compiled" % _compile_folder("res://"))
	quit()


func _compile_folder(folder: String) -> int:
	var count := 0
	for file in DirAccess.get_files_at(folder):
		if file.get_extension() == "gd":
			load(folder.path_join(file))
			count += 1
	for child in DirAccess.get_directories_at(folder):
		if not child.begins_with("."):
			count += _compile_folder(folder.path_join(child))
	return count
