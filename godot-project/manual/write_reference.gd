extends SceneTree
## `cargo xtask reference`: replaces the pages of the reference.

const Reference := preload("reference.gd")


func _initialize() -> void:
	var folder := ProjectSettings.globalize_path(Reference.FOLDER)
	var pages := Reference.new().pages()
	for file in DirAccess.get_files_at(folder):
		DirAccess.remove_absolute(folder.path_join(file))
	for file in pages:
		FileAccess.open(folder.path_join(file), FileAccess.WRITE).store_string(pages[file])
	print("Wrote %d pages in %s" % [pages.size(), folder.simplify_path()])
	quit()
