-- Runs in the real Lua. Programs come in, and reports go out, each after a line with its length.
arg = nil
local report = dofile("testdata/report.lua")
for length in io.lines() do
  local program = loadstring(io.read(tonumber(length)), "=s.lua")
  local text = program and report(program) or "not a program"
  io.write(#text, "\n", text)
end
