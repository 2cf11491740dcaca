import { once } from 'node:events'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { imageSize } from 'image-size'
import { IMAGE_PROBLEMS, MAX_IMAGE_BYTES } from '../../../../shared-schema/images.ts'
import { CofreError } from '../../base/errors.ts'
import { packageRoot, unpacked } from '../../base/installation.ts'
import { Queue } from '../../base/queue.ts'
import { redraw, type Redrawn } from './redraw.ts'
import { isImage } from './signature.ts'

const MAX_PIXELS = 50_000_000

const SCRIPT = `
const { parentPort, workerData: { library, input, orientation } } = require('node:worker_threads')
parentPort.postMessage((${redraw})(require(library), input, orientation))`

/** A large image takes hundreds of megabytes while it is decoded. */
const oneAtATime = new Queue()

const invalid = (problem: keyof typeof IMAGE_PROBLEMS) =>
  new CofreError(IMAGE_PROBLEMS[problem], { kind: 'invalid' })

function readHeader(input: Uint8Array) {
  if (!isImage(input)) throw invalid('notAnImage')
  try {
    return imageSize(input)
  } catch {
    throw invalid('notAnImage')
  }
}

/**
 * A new image made from the pixels of `input` alone. The scrubber cannot read an image, so its metadata,
 * comments, thumbnails, later frames and trailing bytes must all stay behind.
 */
export async function cleanImage(input: Uint8Array): Promise<Redrawn> {
  const { width, height, orientation = 1 } = readHeader(input)
  if (input.length > MAX_IMAGE_BYTES || width * height > MAX_PIXELS) throw invalid('tooLarge')
  const library = unpacked(
    createRequire(join(packageRoot, 'package.json')).resolve('@silvia-odwyer/photon-node'),
  )
  return oneAtATime.run(async () => {
    // WebAssembly never gives memory back, but a thread does when it ends.
    const worker = new Worker(SCRIPT, {
      eval: true,
      execArgv: [],
      workerData: { library, input, orientation },
    })
    try {
      return (await once(worker, 'message'))[0] as Redrawn
    } catch (error) {
      // The decoder traps on bytes that it cannot read.
      throw (error as Error).name === 'RuntimeError' ? invalid('notAnImage') : error
    } finally {
      await worker.terminate()
    }
  })
}
