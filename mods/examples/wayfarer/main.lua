local STEPS_PER_TONIC = 500

-- A hook wraps part of the game. This one raises a wild creature to near the
-- party's best level, then lets the other mods have their say.
mod.hook("encounter", function(next, wild)
  for _, creature in ipairs(game.party()) do
    wild.level = math.max(wild.level, creature.level - mod.options.gap)
  end
  return next(wild)
end)

-- A listener only hears. Notes are kept in the player's save.
mod.on("step", function()
  mod.set("steps", mod.get("steps", 0) + 1)
end)

-- A command serves "call wayfarer_pay" in a map, and returns what happens next.
mod.command("wayfarer_pay", function()
  local steps = mod.get("steps", 0)
  local tonics = math.min(math.floor(steps / STEPS_PER_TONIC), 99)
  if tonics == 0 then
    return "say wayfarer.keep_walking"
  end
  mod.set("steps", steps - tonics * STEPS_PER_TONIC)
  return "say wayfarer.well_walked; give tonic " .. tonics
end)
