export * from '../../base/programs.ts'
