// A client that predicts its own character. It shows numbers only: ../main.js shows how to draw one.
import { defaultKeys, PlayerControls } from 'surefoot/controls';
import { Character, FixedStep, init, Predictor, quantize } from 'surefoot/full';
import { createGame, dt } from './shared.js';

function play() {
  const { world, blueprint } = createGame();
  const predictor = new Predictor(new Character(blueprint), { dt });
  const controls = new PlayerControls(document.documentElement, [
    ...defaultKeys,
    { name: 'grapple', keys: ['KeyG'] },
  ]);
  controls.pitch = 20;
  const clock = new FixedStep(1 / dt);
  const report = { confirmed: 0, corrections: 0, hooks: 0 };

  const socket = new WebSocket(`ws://127.0.0.1:${new URLSearchParams(location.search).get('port') ?? 8080}`);
  socket.binaryType = 'arraybuffer';
  socket.onmessage = ({ data }) => {
    report.confirmed = new DataView(data).getUint32(0, true);
    const { outcome } = predictor.reconcile(world, report.confirmed, new Uint8Array(data, 4));
    if (outcome !== 'agreed') report.corrections++;
  };

  let last;
  function frame(now) {
    const seconds = (now - (last ?? now)) / 1000;
    last = now;
    for (const input of clock.ticks(seconds, controls.read(predictor.character, seconds))) {
      report.hooks += predictor.step(world, quantize(input)).filter(({ name }) => name === 'hooked').length;
      socket.send(predictor.writeInputs());
    }
    const { position } = predictor.pose(clock.fraction);
    document.querySelector('pre').textContent = JSON.stringify({ ...report, position }, null, 2);
    if (socket.readyState === WebSocket.OPEN) requestAnimationFrame(frame);
  }
  socket.onopen = () => requestAnimationFrame(frame);
}

init().then(play);
