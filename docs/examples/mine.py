class Solution:
    def canJump(self, nums: list[int]) -> bool:
        i = 0
        while i < len(nums) - 1 and nums[i] > 0:
            i += nums[i]
        return i >= len(nums) - 1
