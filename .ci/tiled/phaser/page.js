// Plays an exported map as a designer's own game would, knowing no tile's number, and posts what happened.

/** @typedef {{stops: number[], waterFrames: number, hidden: number}} Result */

const MAGENTA = 0xff00ff;

/** The pixels of one tile of the canvas, as numbers. @type {(game: Phaser.Game, x: number, y: number) => number[]} */
function tilePixels(game, x, y) {
  const copy = new OffscreenCanvas(32, 32).getContext("2d");
  if (!copy) throw new Error("there is no 2D canvas");
  copy.drawImage(game.canvas, -32 * x, -32 * y);
  const { data } = copy.getImageData(0, 0, 32, 32);
  return Array.from({ length: 32 * 32 }, (_, at) => (data[4 * at] << 16) | (data[4 * at + 1] << 8) | data[4 * at + 2]);
}

/** The ways that Phaser's manual gives to find the walls. @type {Record<string, (layer: Phaser.Tilemaps.TilemapLayer) => void>} */
const WALLS = {
  property: (layer) => layer.setCollisionByProperty({ collides: true }),
  shapes: (layer) => layer.setCollisionFromCollisionGroup(),
  none: () => {},
};

/** Drives a tank right from each spawn for two seconds. @type {(name: string, walls: string) => Promise<Result>} */
function play(name, walls) {
  return new Promise((resolve) => {
    class Level extends Phaser.Scene {
      preload() {
        this.load.tilemapTiledJSON("map", `${name}.tmj`);
        this.load.image("tiles", `tankyard-${name}.png`);
      }

      create() {
        const map = this.make.tilemap({ key: "map" });
        const tiles = map.addTilesetImage(map.tilesets[0].name, "tiles") ?? [];
        const terrain = /** @type {Phaser.Tilemaps.TilemapLayer} */ (map.createLayer("Terrain", tiles));
        WALLS[walls](terrain);
        const tanks = (map.getObjectLayer("Spawns")?.objects ?? []).map(({ x = 0, y = 0 }) => {
          const tank = this.physics.add.existing(this.add.rectangle(x + 16, y + 16, 30, 30, MAGENTA));
          const body = /** @type {Phaser.Physics.Arcade.Body} */ (tank.body);
          return body.setCollideWorldBounds(true).setVelocityX(150);
        });
        this.physics.add.collider(tanks.map((body) => body.gameObject), terrain);
        // A tank that stands in the forest of the last row.
        this.add.rectangle(3 * 32 + 16, map.heightInPixels - 16, 32, 32, MAGENTA);
        map.createLayer("Forest", tiles);

        // The test steps the game itself, so that a slow machine changes nothing.
        setTimeout(() => {
          this.game.loop.stop();
          const water = new Set();
          for (let frame = 1; frame <= 120; frame++) {
            if (frame % 15 === 0) {
              this.game.step((frame * 1000) / 60, 1000 / 60);
              water.add(tilePixels(this.game, 3, 2).join());
            } else {
              this.game.headlessStep((frame * 1000) / 60, 1000 / 60);
            }
          }
          const wood = tilePixels(this.game, 3, map.heightInPixels / 32 - 1);
          const hidden = wood.filter((pixel) => pixel !== MAGENTA).length / wood.length;
          resolve({ stops: tanks.map((body) => Math.round(body.right)), waterFrames: water.size, hidden });
        });
      }
    }
    const physics = { default: "arcade" };
    new Phaser.Game({ type: Phaser.WEBGL, width: 256, height: 192, physics, scene: Level, audio: { noAudio: true } });
  });
}

/** @type {(answer: object) => Promise<Response>} */
const post = (answer) => fetch("answer", { method: "POST", body: JSON.stringify(answer) });

addEventListener("error", (event) => post({ error: event.message }));
/** @type {Record<string, Result>} */
const results = {};
for (const name of ["tiles", "quarters"]) {
  for (const walls of Object.keys(WALLS)) results[`${name} ${walls}`] = await play(name, walls);
}
await post({ engine: `Phaser ${Phaser.VERSION}`, results });
