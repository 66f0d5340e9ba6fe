extends RefCounted
## The reference as Markdown, made from the editor's help and the registered signatures.

const RegisteredClass := preload("registered_class.gd")
const FOLDER := "res://../docs/reference"
const NOTE := "<!-- Written by `cargo xtask reference` from the doc comments in rust/godot. -->"
const ENGINE_PAGE := "https://docs.godotengine.org/en/stable/classes/class_%s.html"
const SECTIONS := {"member": "Properties", "method": "Methods", "signal": "Signals"}
const MARKS := {"br": "\n", "b": "**", "/b": "**", "i": "*", "/i": "*"}

var _classes := RegisteredClass.all()
## A code block, a piece of code, or any other tag with its argument.
var _markup := RegEx.create_from_string(
	(
		r"(?s)\[codeblock(?: lang=(?<language>\w+))?\](?<block>.*?)\[/codeblock\]"
		+ r"|\[code\](?<code>.*?)\[/code\]"
		+ r"|\[(?<tag>/?\w+)(?: (?<target>[\w.]+))?\]"
	)
)


## Each page's text, by its file name in [constant FOLDER].
func pages() -> Dictionary[String, String]:
	var texts: Dictionary[String, String] = {}
	var rows := PackedStringArray(["| Class | What it is |", "| --- | --- |"])
	for type: RegisteredClass in _classes.values():
		texts[type.name + ".md"] = _page(type)
		rows.append("| %s | %s |" % [_class_link(type.name), _help(type, "brief_description")])
	var lead := "The editor's help (F1) has the same text. `PathGrid` gives the rules that all share."
	texts["README.md"] = _join([NOTE, "# Reference", lead, "\n".join(rows)])
	return texts


func _page(type: RegisteredClass) -> String:
	var parts := PackedStringArray([NOTE, "# " + type.name])
	var parent := _class_link(ClassDB.get_parent_class(type.name))
	parts.append("%s Extends %s." % [_help(type, "brief_description"), parent])
	parts.append(_help(type, "description"))
	for kind: String in SECTIONS:
		parts.append_array(_section(type, kind))
	var groups := ClassDB.class_get_enum_list(type.name, true)
	groups.sort()
	for group in groups:
		parts.append_array(["## enum " + group, _constants(type, group)])
	return _join(parts)


func _section(type: RegisteredClass, kind: String) -> PackedStringArray:
	var contents := PackedStringArray()
	var entries := PackedStringArray()
	for member in type.names_of(kind):
		var key := kind + " " + member
		contents.append("[`%s`](#%s)" % [member, member])
		entries.append_array(["### `%s`" % member, "`%s`" % type.signatures[key], _help(type, key)])
	if contents.size() > 1:
		entries.insert(0, ", ".join(contents))
	if entries:
		entries.insert(0, "## " + SECTIONS[kind])
	return entries


func _constants(type: RegisteredClass, group: String) -> String:
	var rows := PackedStringArray(["| Constant | Meaning |", "| --- | --- |"])
	for constant in ClassDB.class_get_enum_constants(type.name, group, true):
		var key := "constant " + constant
		rows.append("| `%s` | %s |" % [type.signatures[key], _help(type, key).replace("\n", " ")])
	return "\n".join(rows)


func _help(type: RegisteredClass, key: String) -> String:
	var bbcode: String = type.help.get(key, "")
	var markdown := ""
	var done := 0
	for found in _markup.search_all(bbcode):
		markdown += _prose(bbcode.substr(done, found.get_start() - done)) + _convert(type, found)
		done = found.get_end()
	return markdown + _prose(bbcode.substr(done))


func _prose(text: String) -> String:
	return text.replace("*", r"\*").replace("<", r"\<").replace("• ", "- ")


func _convert(type: RegisteredClass, found: RegExMatch) -> String:
	var tag := found.get_string("tag")
	var target := found.get_string("target")
	if found.names.has("block"):
		var block := found.get_string("block").replace("    ", "\t")
		return "```%s\n%s\n```" % [found.get_string("language"), block]
	if found.names.has("code") or tag == "param":
		return "`%s`" % (found.get_string("code") + target)
	if target:
		return _member_link(type, tag, target)
	return MARKS[tag] if tag in MARKS else _class_link(tag)


func _member_link(from: RegisteredClass, kind: String, target: String) -> String:
	var type := target.get_slice(".", 0) if "." in target else from.name
	var anchor := target.get_slice(".", 1) if "." in target else target
	if type not in _classes:
		return "[`%s`](%s)" % [target, ENGINE_PAGE % type.to_lower()]
	if kind == "constant":
		anchor = ClassDB.class_get_integer_constant_enum(type, anchor)
	if kind in ["constant", "enum"]:
		anchor = "enum-" + anchor.to_lower()
	return "[`%s`](%s#%s)" % [target, "" if type == from.name else type + ".md", anchor]


func _class_link(type: String) -> String:
	return (
		"[`%s`](%s)" % [type, type + ".md" if type in _classes else ENGINE_PAGE % type.to_lower()]
	)


func _join(parts: PackedStringArray) -> String:
	return "\n\n".join(parts) + "\n"
