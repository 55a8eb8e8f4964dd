// node server.js [PORT]: the authority. It needs the package `ws`.
import { Buffer } from 'node:buffer';
import process from 'node:process';
import { Character, init, InputQueue, makeSafe, writeCompactState } from 'surefoot/full';
import { WebSocketServer } from 'ws';
import { createGame, dt } from './shared.js';

await init();
const { world, blueprint } = createGame();
const server = new WebSocketServer({ host: '127.0.0.1', port: Number(process.argv[2] ?? 8080) });
server.on('listening', () => console.log(`ws://127.0.0.1:${server.address().port}`));

server.on('connection', (socket) => {
  const [hero, queue] = [new Character(blueprint), new InputQueue()];
  socket.on('error', () => socket.terminate());
  socket.on('message', (bytes) => {
    try {
      queue.read(bytes);
    } catch {
      socket.close(1007, 'damaged inputs');
      return;
    }
    // This server ticks as inputs arrive, and so trusts the client's clock. One with a shared world ticks by its own.
    while (queue.ready) {
      const header = Buffer.alloc(4);
      header.writeUInt32LE(queue.nextTick);
      hero.step(world, makeSafe(queue.take()), dt);
      if (!queue.ready) socket.send(Buffer.concat([header, writeCompactState(hero)]));
    }
  });
});
