// Loads the atlas the way each engine's manual says, draws every frame, and posts the picture back.

/** @typedef {{width: number, height: number, background: number, places: [string, number, number][]}} Job */
/** @typedef {{engine: string, picture: string, animations: Record<string, string[]>}} Answer */

/** @type {(job: Job) => Promise<Answer>} */
async function pixi({ width, height, background, places }) {
  const app = new PIXI.Application();
  await app.init({ width, height, background, autoStart: false, preference: "webgl" });
  /** @type {import("pixi.js").Spritesheet} */
  const first = await PIXI.Assets.load("pixi/atlas.json");
  for (const [key, x, y] of places) {
    const sprite = app.stage.addChild(PIXI.Sprite.from(key));
    sprite.position.set(x, y);
  }
  app.render();
  const found = [first, ...first.linkedSheets].flatMap((sheet) => Object.entries(sheet.animations));
  const animations = Object.fromEntries(found.map(([name, steps]) => [name, steps.map((step) => step.label ?? "")]));
  return { engine: `PixiJS ${PIXI.VERSION}`, picture: app.canvas.toDataURL(), animations };
}

/** @type {(job: Job) => Promise<Answer>} */
function phaser({ width, height, background, places }) {
  return new Promise((resolve) => {
    class Sheet extends Phaser.Scene {
      preload() {
        this.load.multiatlas("art", "phaser/atlas.json", "phaser");
        this.load.json("table", "phaser/atlas.json");
      }

      create() {
        for (const [key, x, y] of places) {
          // The origin that a game sets must outlast a change of frame.
          this.add.image(x, y, "art", places[0][0]).setOrigin(0).setFrame(key);
        }
        const data = /** @type {Answer} */ (this.cache.json.get("table"));
        const found = Object.entries(data.animations).map(([key, steps]) => {
          const animation = this.anims.create({ key, frames: steps.map((frame) => ({ key: "art", frame })) });
          return [key, animation ? animation.frames.map((step) => step.frame.name) : []];
        });
        this.game.events.once(Phaser.Core.Events.POST_RENDER, () => {
          const picture = this.game.canvas.toDataURL();
          this.game.loop.sleep();
          resolve({ engine: `Phaser ${Phaser.VERSION}`, picture, animations: Object.fromEntries(found) });
        });
      }
    }
    const backgroundColor = background;
    new Phaser.Game({ type: Phaser.WEBGL, width, height, backgroundColor, scene: Sheet, audio: { noAudio: true } });
  });
}

/** @type {(answer: Answer | {error: string}) => Promise<Response>} */
const post = (answer) => fetch("answer", { method: "POST", body: JSON.stringify(answer) });

addEventListener("error", (event) => post({ error: event.message }));
const job = await (await fetch("job.json")).json();
await post(await (location.search === "?pixi" ? pixi : phaser)(job));
