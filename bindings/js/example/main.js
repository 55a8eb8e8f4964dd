// A third-person game: collect the coins.
import { Character, FixedStep, init, Settings, World } from 'surefoot';
import { PlayerControls } from 'surefoot/controls';
import * as THREE from 'three';
import { createFigure } from './figure.js';
import { createLevel } from './level.js';

function play() {
  const renderer = new THREE.WebGLRenderer({ antialias: true });
  renderer.shadowMap.enabled = true;
  document.body.append(renderer.domElement);
  const camera = new THREE.PerspectiveCamera(60, 1, 0.1, 200);
  const resize = () => {
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  };
  addEventListener('resize', resize);
  resize();

  const world = new World();
  const level = createLevel(world);
  const hero = new Character(Settings.preset('modern_platformer').with({ 'motor.respawn': true }).compile());
  const figure = createFigure(hero.hull.height);
  level.scene.add(figure.model);
  const controls = new PlayerControls(renderer.domElement);
  controls.distance = 7;
  const clock = new FixedStep(60);
  const score = document.querySelector('#score');
  let ticks = 0;

  function tick(input) {
    level.moveColliders(++ticks * clock.dt);
    for (const event of hero.step(world, input, clock.dt)) {
      if (event.type === 'trigger_entered') level.collect(event.collider);
      if (event.type === 'landed') document.title = `Landed at ${event.value.toFixed(0)} m/s`;
    }
  }

  let last;
  renderer.setAnimationLoop((now) => {
    const seconds = (now - (last ?? now)) / 1000;
    last = now;
    clock.addFrame(seconds, controls.read(hero, seconds));
    for (let input = clock.next(); input; input = clock.next()) tick(input);

    // A frame shows a moment between the last two ticks.
    level.draw((ticks - 1 + clock.fraction) * clock.dt);
    hero.pose(clock.fraction, figure.model).position.y += hero.stepOffsetAt(clock.fraction);
    figure.animate(hero, seconds);
    controls.placeCamera(camera, world, hero, figure.model.position, seconds);
    score.textContent = level.coins.size > 0 ? `Coins left: ${level.coins.size}` : 'You found every coin.';
    renderer.render(level.scene, camera);
  });
}

init().then(play);
