class_name Autoplay
## `--autoplay`: a bot plays the first waves with no window, and each wave is reported.

const SEED := 1
const WAVES := 6


static func run() -> void:
	var battle := Battle.new(SEED)
	var bot := Bot.new(battle)
	for wave in range(1, WAVES + 1):
		while (
			not battle.is_over() and (battle.waves.number < wave or not battle.waves.is_resting())
		):
			bot.play_second()
		var figures := [wave, battle.time, battle.kills, battle.board.guns.size(), battle.health]
		print("Wave %d ended at %3d s: %3d monsters destroyed, %d guns, beacon health %d" % figures)
	print("The beacon has fallen." if battle.is_over() else "The beacon stands.")
