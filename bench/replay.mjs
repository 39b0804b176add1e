// Sends a run's messages again and waits for as many answers, judging nothing. No runner that sends them can be faster.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const [file, command, ...args] = process.argv.slice(2);
const servers = new Map();

function start() {
  const child = spawn(command, args, { stdio: ['pipe', 'pipe', 'ignore'] });
  return { child, lines: createInterface({ input: child.stdout })[Symbol.asyncIterator]() };
}

for (const { connection, line } of JSON.parse(readFileSync(file, 'utf8'))) {
  if (!servers.has(connection)) servers.set(connection, start());
  const { child, lines } = servers.get(connection);
  if (line === undefined) await lines.next();
  else child.stdin.write(`${line}\n`);
}
for (const { child } of servers.values()) child.kill();
process.exit(0);
