extends RefCounted
## The process's resident memory in bytes, which unlike the engine's own count includes Rust's.
## Only Linux tells; elsewhere it is 0.


static func now() -> int:
	return _read("VmRSS:")


static func peak() -> int:
	return _read("VmHWM:")


static func _read(label: String) -> int:
	var status := FileAccess.open("/proc/self/status", FileAccess.READ)
	while status and not status.eof_reached():
		var line := status.get_line()
		if line.begins_with(label):
			return line.to_int() << 10
	return 0
