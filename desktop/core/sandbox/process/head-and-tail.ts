export * from '../../base/head-and-tail.ts'
