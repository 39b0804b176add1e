// The benchmark's calls and assertions as a bare script: with no library, or with the official client.
import { strictEqual } from 'node:assert';
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

const [kind, count, command, ...args] = process.argv.slice(2);
const clientInfo = { name: 'script', version: '1' };

async function connectBare() {
  const server = spawn(command, args, { stdio: ['pipe', 'pipe', 'ignore'] });
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let id = 0;
  const request = async (method, params) => {
    send({ id: ++id, method, params });
    return JSON.parse((await lines.next()).value).result;
  };
  await request('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
  send({ method: 'notifications/initialized' });
  return { callTool: (params) => request('tools/call', params), close: () => server.stdin.end() };
}

async function connectWithSdk() {
  const { Client } = await import('@modelcontextprotocol/sdk/client/index.js');
  const { StdioClientTransport } = await import('@modelcontextprotocol/sdk/client/stdio.js');
  const client = new Client(clientInfo);
  await client.connect(new StdioClientTransport({ command, args }));
  return client;
}

const client = await (kind === 'sdk' ? connectWithSdk() : connectBare());
for (let pair = 0; pair < count / 2; pair++) {
  const title = `item ${pair}`;
  const { id } = (await client.callTool({ name: 'create_item', arguments: { title } })).structuredContent;
  strictEqual((await client.callTool({ name: 'get_item', arguments: { id } })).structuredContent.title, title);
}
await client.close();
