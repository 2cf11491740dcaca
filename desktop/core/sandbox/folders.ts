export * from '../base/folders.ts'
