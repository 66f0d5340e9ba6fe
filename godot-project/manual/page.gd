extends RefCounted
## A Markdown page of the manual, with its examples as scripts.
##
## Each block of GDScript stands alone, but may use any block that has a class_name.
## A comment after print() states what it prints.

const Page := preload("page.gd")
const Example := preload("example.gd")

## From the root of the checkout.
var path: String
var text: String
## Each block of GDScript, under the number of the line that opens its fence.
var blocks: Dictionary[int, String] = {}

var _print := RegEx.create_from_string(r"^(\t*)print\((.*?)\)(?:\s*# ?(.*))?$")


func _init(at: String, markdown: String) -> void:
	path = at
	text = markdown.replace("\r\n", "\n")
	for found in RegEx.create_from_string(r"(?ms)^```gdscript\n(.*?)\n```$").search_all(text):
		blocks[text.left(found.get_start()).count("\n") + 1] = found.get_string(1)


static func open(at: String) -> Page:
	return Page.new(at, FileAccess.get_file_as_string(on_disk(at)))


static func all() -> Array[Page]:
	var pages: Array[Page] = []
	for folder: String in ["", "docs", "docs/reference", "godot-project/addons/beeline"]:
		for file in DirAccess.get_files_at(on_disk(folder)):
			if file.get_extension() == "md":
				pages.append(open(folder.path_join(file)))
	return pages


static func on_disk(at: String) -> String:
	return ProjectSettings.globalize_path("res://").path_join("..").path_join(at).simplify_path()


## The block as a script whose lines have the page's numbers, or null if it does not compile.
func compile(fence: int) -> GDScript:
	var base := "help_example" if path.begins_with("docs/reference") else "example"
	var lines := PackedStringArray(['extends "res://manual/%s.gd"' % base])
	lines.resize(fence - 1)
	var block := _recording(fence)
	if RegEx.create_from_string(r"(?m)^func ").search(block) == null:
		lines.append("func run() -> void:\n" + block.indent("\t"))
	elif not block.begins_with("class_name "):
		lines.append("\n" + block)
	lines.append_array(_inner_classes(block))
	var script := GDScript.new()
	script.source_code = "\n".join(lines)
	script.set_path_cache("%s::%d" % [path, fence])
	return script if script.reload() == OK else null


## Runs a block as a child of [param parent], and returns how it differs from what it states.
func try(fence: int, parent: Node) -> PackedStringArray:
	var script := compile(fence)
	if script == null:
		return ["%s:%d: the example does not compile" % [path, fence]]
	var example: Example = script.new()
	parent.add_child(example)
	await example.play()
	var printed := example.printed
	example.queue_free()
	return _differences(fence, printed)


func _differences(fence: int, printed: Dictionary[int, Array]) -> PackedStringArray:
	var faults := PackedStringArray()
	var lines := blocks[fence].split("\n")
	for index in lines.size():
		var found := _print.search(lines[index])
		var line := fence + 1 + index
		var stated := found.get_string(3) if found else ""
		if stated and printed.get(line) != [stated]:
			faults.append(
				"%s:%d: states %s, prints %s" % [path, line, stated, printed.get(line, [])]
			)
	return faults


func _recording(fence: int) -> String:
	var lines := blocks[fence].split("\n")
	for index in lines.size():
		lines[index] = _print.sub(lines[index], "${1}record(%d, $2)" % (fence + 1 + index))
	return "\n".join(lines)


## The manual's named scripts that [param block] mentions.
func _inner_classes(block: String) -> PackedStringArray:
	var classes := PackedStringArray()
	for page in all():
		for named: String in page.blocks.values():
			var header := named.get_slice("\n", 0)
			if header.begins_with("class_name ") and header.get_slice(" ", 1) in block:
				var body := named.trim_prefix(header).indent("\t")
				classes.append("class %s:%s" % [header.get_slice(" ", 1), body])
	return classes
